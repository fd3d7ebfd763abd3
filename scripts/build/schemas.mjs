import { mkdirSync, writeFileSync } from "node:fs";
import { evaluate } from "./evaluate.mjs";

const SOURCE = `
  export * as z from "zod/mini";
  export { configSchema } from "./src/config/schema.ts";
  export { taskIssues } from "./src/formats/dtask/schema.ts";
  export { RULE_IDS } from "./src/rules/registry.ts";
`;

/** Writes JSON Schemas for editors, from the zod schemas that the program itself checks with. */
export async function writeSchemas(options) {
  const { z, configSchema, taskIssues, RULE_IDS } = await evaluate(options, SOURCE);

  // As input, since a ledger may hold keys of its own. Draft 7 is the one that editors know best.
  const convert = (title, schema) => ({ title, ...z.toJSONSchema(schema, { io: "input", target: "draft-7" }) });
  const tasks = z.array(taskIssues.schema);
  const ledger = convert("Task ledger", z.union([z.object({ tasks: z.nullable(tasks) }), tasks]));
  const config = convert("dtask-lint.yaml", configSchema);
  config.properties.rules.propertyNames = { enum: RULE_IDS };

  mkdirSync("dist", { recursive: true });
  for (const [name, schema] of Object.entries({ config, ledger }))
    writeFileSync(`dist/${name}.schema.json`, `${JSON.stringify(schema, null, 2)}\n`);
}
