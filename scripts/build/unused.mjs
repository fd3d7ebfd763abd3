// Parts of libraries that the program never calls, but that would fill their tables whenever they load.
const unused = (name) => `export function ${name}() { throw new Error("${name} is not bundled"); }`;

const STAND_INS = {
  // jsonc-parser's formatter.
  "./string-intern": "export const cachedSpaces = [], cachedBreakLinesWithSpaces = {}, supportedEols = [];",
  // markdown-it's inline rules. Plans are read by its block rules alone.
  entities: unused("decodeHTMLStrict"),
  "uc.micro": "export const P = undefined, S = undefined;",
  mdurl: ["parse", "format", "encode", "decode"].map(unused).join("\n"),
  "linkify-it": "export class LinkifyIt {}",
};

export const withoutUnused = {
  name: "without-unused",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: new RegExp(`^(${Object.keys(STAND_INS).join("|")})(\\.js)?$`) }, ({ path }) => ({
      path: path.replace(/\.js$/, ""),
      namespace: "unused",
    }));
    onLoad({ filter: /./, namespace: "unused" }, ({ path }) => ({ contents: STAND_INS[path] }));
  },
};
