const SHOWN_LENGTH = 80;
const SHOWN_ITEMS = 8;
// Controls, line separators and the marks that reorder text on screen.
// biome-ignore lint/suspicious/noControlCharactersInRegex: \p{Cc} would load Unicode's tables
const UNPRINTABLE = /[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g;

/** One line that a terminal shows as it is and that a CI runner does not take for a command. */
export function printable(text: string): string {
  return text
    .replace(UNPRINTABLE, (char) => (char === "\t" ? " " : unicodeEscape(char)))
    .replace(/^(\s*):(?=:)/, "$1\\:")
    .replace(/##(?=(?:vso)?\[)/g, "#\\#");
}

export function clip(text: string, length = SHOWN_LENGTH): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** Users' text inside one of our sentences: short and on one line. */
export function shown(text: string, length = SHOWN_LENGTH): string {
  return printable(clip(text, length));
}

export function quoted(value: unknown): string {
  if (typeof value === "string") return `"${shown(value)}"`;
  return shown(JSON.stringify(value, (_, part) => (typeof part === "bigint" ? Number(part) : part)) ?? "nothing");
}

export function listed(items: readonly (string | number)[], most = SHOWN_ITEMS): string {
  const head = items.slice(0, most).map((item) => shown(String(item)));
  return items.length > most ? `${head.join(", ")} and ${items.length - most} more` : head.join(", ");
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** Steps as a numbered list, unless their author numbered them. */
export function numbered(steps: readonly string[]): string[] {
  const hasNumbers = steps.every((step) => /^\s*(?:step ?)?\d+[.):、：]/i.test(step));
  return steps.map((step, index) => (hasNumbers ? step : `${index + 1}. ${step}`));
}

/** A word for a POSIX shell line that we print or install. */
export function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** One UTF-16 unit as JSON and JavaScript escape it. */
export const unicodeEscape = (char: string) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;

export function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, " ").trim();
}
