import type { Context } from "../facts/context.js";
import type { Version } from "../facts/version.js";
import { CHANGE_RULES } from "../rules/registry.js";
import { judge, type Verdict } from "./judge.js";

/** Judges one edit of the files before it is written: a command's, or one that an agent makes by hand. */
export function judgeEdit(
  context: Context,
  { before, after, files }: { before: Version; after: Version; files: string[] },
  by: "command" | "hand",
): Promise<Verdict> {
  const config = { ...context.config, rules: { ...context.config.rules } };
  for (const { id, editLevels } of CHANGE_RULES) if (editLevels) config.rules[id] = editLevels[by];
  // A trial with `preset: report` is no reason for a command to write a broken list.
  if (by === "command" && config.preset === "report") config.preset = "default";
  return judge(context, { after, parents: [before], files }, { config });
}
