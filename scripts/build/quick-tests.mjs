// Generating its validators would cost zod more in each hook than running them does. See src/base/quick-test.ts.
import { util } from "zod/v4/core";
import { evaluate } from "./evaluate.mjs";

function literal(value) {
  if (typeof value === "symbol") return "false";
  if (value instanceof RegExp) return String(value);
  if (value instanceof Set) return `new Set(${JSON.stringify([...value])})`;
  if (value.name in util) return `util.${value.name}`;
  throw new Error(`zod's generated code needs ${value}, which cannot be written into the bundle`);
}

/** zod hands its code and that code's constants to `Function`. This stand-in gives them back as source text. */
function Spelled(...names) {
  const body = names.pop();
  return (...values) => ({ text: `((${names}) => {${body}})(${values.map(literal)})` });
}

export const withQuickTests = (options) => ({
  name: "quick-tests",
  setup({ onLoad }) {
    onLoad({ filter: /\.quick\.ts$/ }, async ({ path }) => {
      const source = `export * as tests from ${JSON.stringify(path)}; export { compileFn } from "zod/v4/core";`;
      const { tests, compileFn } = await evaluate(options, source, { Function: Spelled });
      const spell = ([name, { schema }]) => `export const ${name} = ${compileFn(schema(), { assertOnly: true }).text};`;
      const utilities = 'import * as util from "./node_modules/zod/v4/core/util.js";';
      return { contents: [utilities, ...Object.entries(tests).map(spell)].join("\n"), resolveDir: "." };
    });
  },
});
