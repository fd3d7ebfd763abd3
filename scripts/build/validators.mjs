// Loading zod and generating a validator would cost each hook more than running it does. See src/base/issues.ts.
import { resolve } from "node:path";
import { util } from "zod/v4/core";
import { evaluate } from "./evaluate.mjs";

const UTILITIES = JSON.stringify(resolve("node_modules/zod/v4/core/util.js"));

function literal(value) {
  if (typeof value === "symbol") return "false";
  if (value instanceof RegExp) return String(value);
  if (value instanceof Set) return `new Set(${JSON.stringify([...value])})`;
  if (value.name in util) return `(...values) => utilities().${value.name}(...values)`;
  throw new Error(`zod's generated code needs ${value}, which cannot be written into the bundle`);
}

/** zod hands its code and that code's constants to `Function`. This stand-in gives them back as source text. */
function Spelled(...names) {
  const body = names.pop();
  return (...values) => ({ text: `((${names}) => {${body}})(${values.map(literal)})` });
}

/** `importing(name, path)` declares a function of this name that gives a module. */
export const withValidators = (options, importing) => ({
  name: "validators",
  setup({ onLoad }) {
    onLoad({ filter: /\.issues\.ts$/ }, async ({ path, suffix }) => {
      if (suffix) return undefined;
      const source = `export * as all from ${JSON.stringify(path)}; export { compileFn } from "zod/v4/core";`;
      const { all, compileFn } = await evaluate(options, source, { Function: Spelled });
      const exported = Object.entries(all).map(
        ([name, { schema }]) => `
          const fits_${name} = ${compileFn(schema, { assertOnly: true }).text};
          export const ${name} = (value) => fits_${name}(value) ? [] : original().${name}(value);`,
      );
      const imported = [importing("utilities", UTILITIES), importing("original", JSON.stringify(`${path}?original`))];
      return { contents: [...imported, ...exported].join("\n") };
    });
  },
});
