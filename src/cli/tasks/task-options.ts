// The options that `add` and `edit` share.
import type { AddRequest } from "../../formats/adapter.js";
import { text, texts } from "../options.js";

export const TASK_OPTIONS = {
  title: text,
  description: text,
  category: text,
  acceptance: texts,
  step: texts,
  "blocked-by": texts,
  file: texts,
  verify: texts,
};

export const TASK_HELP = `  --category <name>     functional, ui, bugfix, refactor or infra
  --acceptance <text>   Given … When … Then …; repeat it for each item
  --step <text>         repeat it for each step
  --blocked-by <ids>    the tasks that must be finished first: 3,4
  --file <path>         a file, folder or glob that it changes; repeat it
  --verify <command>    the check that must pass before it is Done; or repeat
                        it, with a command or "manual" for each acceptance item`;

type Values = Pick<AddRequest, "title" | "description" | "category"> &
  Partial<Record<"acceptance" | "step" | "blocked-by" | "file" | "verify", string[]>>;

export function taskRequest(values: Values): AddRequest {
  const { title, description, category, acceptance = [], step: steps = [], file: files = [], verify = [] } = values;
  return { title, description, category, acceptance, steps, blockedBy: values["blocked-by"] ?? [], files, verify };
}
