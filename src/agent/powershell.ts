const TOKEN = new RegExp(
  [
    /(?<skipped><#[\s\S]*?#>|#.*|`\r?\n|[^\S\n]+)/,
    /@'\r?\n(?<literal>[\s\S]*?)\r?\n'@|@"\r?\n(?<expanded>[\s\S]*?)\r?\n"@/,
    /(?<opening>[$@]?\()|(?<closing>\))|(?<separator>[;\n|&{}]+)/,
    /(?<variable>\$(?:env:)?\w+)[ \t]*=[ \t]*/,
    /(?<word>(?:'[^']*'|"(?:`[\s\S]|[^"`])*"|`.|[^\s;|&(){}'"`])+)/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gi",
);

const unescaped = (text: string) => text.replace(/`([\s\S])/g, (_, char) => (char === "n" ? "\n" : char));

const unquoted = (word: string) =>
  word.replace(/'((?:[^']|'')*)'|"((?:`[\s\S]|[^"`])*)"|`(.)/g, (_, single, double, escaped) =>
    single === undefined ? (escaped ?? unescaped(double)) : single.replaceAll("''", "'"),
  );

const quote = (text: string) => `'${text.replaceAll("'", "'\\''")}'`;

/** A PowerShell line as a POSIX shell line that starts the same programs with the same words and variables. */
export function fromPowerShell(source: string): string {
  const pieces = [...source.matchAll(TOKEN)].map(({ groups = {} }) => {
    const { literal, expanded, opening, closing, separator, variable, word } = groups;
    if (opening || closing) return opening ? "$( " : " ) ";
    if (separator) return "\n";
    // What is assigned may also be a command, as in `$out = git commit`.
    if (variable) return /^\$env:/i.test(variable) ? `export ${variable.slice(5).toUpperCase()}=` : "";
    const text = literal ?? (expanded === undefined ? word && unquoted(word) : unescaped(expanded));
    return text === undefined ? "" : `${quote(text)} `;
  });
  return pieces.join("");
}
