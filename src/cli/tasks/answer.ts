import type { Answer } from "../../base/answer.js";
import { CannotCheck, Refusal } from "../../base/errors.js";
import { stderr, stdout } from "../../base/stdio.js";
import { quoted } from "../../base/text.js";
import { readDisk, withContext } from "../../commands/context.js";
import { findLists, type Selection } from "../../commands/find-lists.js";
import { type ParsedLedger, requireLedger } from "../../commands/parsed-ledger.js";
import { refusalAnswer } from "../../commands/refusal.js";
import { PLAN_NAMES } from "../../config/config.js";
import type { Context } from "../../facts/context.js";
import { printJson } from "../../report/formats.js";
import { Terminal } from "../../report/terminal.js";
import { oneOf } from "../options.js";

const FORMAT_NAMES = ["dtask", ...PLAN_NAMES];

export const flag = { type: "boolean" } as const;
export const text = { type: "string" } as const;
export const texts = { type: "string", multiple: true } as const;

/** The options of every command on tasks. */
export const COMMON = { format: text, config: text, plan: text } as const;

export const COMMON_HELP = `  --config <file>       use this config, not dtask-lint.yaml
  --cwd <dir>           run in this folder`;

export const PLAN_HELP = `  --plan <name>         dtask (the ledger), rune, features, spec, control,
                        speckit, openspec, kiro, taskmaster, backlog or ralph`;

export const SOURCE_HELP = `${PLAN_HELP}
  --format <name>       text or json
${COMMON_HELP}`;

type Common = { [Name in keyof typeof COMMON]?: string };

export function expectWords(words: readonly string[], most: number): void {
  if (words.length > most)
    throw new CannotCheck(
      `unexpected argument ${quoted(words[most])}`,
      "Put quotes around text with spaces in it. See --help.",
    );
}

/** Prints what `ask` answers, and returns the exit code. */
async function answerWith(values: Common, ask: (context: Context) => Promise<Answer>): Promise<number> {
  const format = oneOf("format", values.format ?? "text", ["text", "json"]);
  const { lines, data, isRefusal } = await withContext(process.cwd(), values.config, ask).catch((error) => {
    if (error instanceof Refusal) return refusalAnswer(error);
    throw error;
  });
  if (format === "json") printJson({ version: 1, ...data });
  else new Terminal(isRefusal ? stderr : stdout).page(lines);
  return isRefusal ? 1 : 0;
}

/** For the commands that serve every format. `name` is that of a list. */
export function askLists(
  values: Common,
  ask: (selection: Selection) => Promise<Answer>,
  name?: string,
): Promise<number> {
  const plan = values.plan === undefined ? undefined : oneOf("plan", values.plan, FORMAT_NAMES);
  return answerWith(values, async (context) => ask(await findLists(context, { plan, name })));
}

/** For the commands that only the ledger has. */
export function askLedger(
  values: Common,
  ask: (context: Context, state: ParsedLedger) => Promise<Answer>,
): Promise<number> {
  if (oneOf("plan", values.plan ?? "dtask", FORMAT_NAMES) !== "dtask")
    throw new CannotCheck("this command works on the ledger only", "Leave --plan out.");
  return answerWith(values, async (context) => ask(context, requireLedger(context, await readDisk(context))));
}

export function notOffered(command: string): CannotCheck {
  return new CannotCheck(`this plan format has no ${command}`, "Edit its file, or choose another format with --plan.");
}
