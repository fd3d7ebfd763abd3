// What the commands on tasks share: their common options, how they find a list, and how they answer.

import type { Answer } from "../../base/answer.js";
import { CannotCheck, Refusal } from "../../base/errors.js";
import { stderr, stdout } from "../../base/stdio.js";
import { withContext } from "../../commands/context.js";
import { findLists, isOnLedger, type Selection } from "../../commands/find-lists.js";
import { refusalAnswer } from "../../commands/findings.js";
import type { LedgerVersion } from "../../commands/ledger-version.js";
import { PLAN_NAMES } from "../../config/config.js";
import type { Context } from "../../facts/context.js";
import { printJson } from "../../report/formats.js";
import { Terminal } from "../../report/terminal.js";
import { oneOf, text } from "../options.js";

export const COMMON = { format: text, config: text, plan: text } as const;

export const PLAN_HELP = `  --plan <name>         dtask (the ledger), rune, features, spec, control,
                        speckit, openspec, kiro, taskmaster, backlog or ralph`;

export const commonHelp = (formats = "text or json") => `  --format <name>       ${formats}
  --config <file>       use this config, not dtask-lint.yaml
  --cwd <dir>           run in this folder`;

type Common = { [Name in keyof typeof COMMON]?: string };

export const planNamed = ({ plan }: Common) =>
  plan === undefined ? undefined : oneOf("plan", plan, ["dtask", ...PLAN_NAMES]);

/** Prints what `ask` answers, and returns the exit code. `name` is that of a list. */
export async function askLists(values: Common, ask: (selection: Selection) => Promise<Answer>, name?: string) {
  const [plan, format] = [planNamed(values), oneOf("format", values.format ?? "text", ["text", "json"])];
  const answer = async (context: Context) => ask(await findLists(context, { plan, name }));
  const { lines, data, isRefusal } = await withContext(process.cwd(), values.config, answer).catch((error) => {
    if (error instanceof Refusal) return refusalAnswer(error);
    throw error;
  });
  if (format === "json") printJson({ version: 1, ...data });
  else new Terminal(isRefusal ? stderr : stdout).page(lines);
  return isRefusal ? 1 : 0;
}

export function notOffered({ format }: Selection, name: string): CannotCheck {
  const way =
    name === "done" ? "Mark the task as finished in its file, and commit that with its work" : "Edit its files";
  return new CannotCheck(`the ${format.name} format has no ${name} command`, `${way}.`);
}

/** For the command `name`, which only the ledger has. */
export function askLedger(
  name: string,
  values: Common,
  ask: (context: Context, version: LedgerVersion) => Promise<Answer>,
) {
  return askLists(values, (selection) => {
    if (!isOnLedger(selection)) throw notOffered(selection, name);
    return ask(selection.context, selection.version);
  });
}
