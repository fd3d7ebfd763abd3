// The guard on our own commands: which of them need a person.
import { resolve } from "node:path";
import { CannotCheck, Refusal } from "../base/errors.js";
import { shown } from "../base/text.js";
import { tasksToConfirm } from "../commands/confirm.js";
import { readDisk, withContext } from "../commands/context.js";
import { type LedgerVersion, requireLedger } from "../commands/ledger-version.js";
import type { Context } from "../facts/context.js";
import { idNamed } from "../formats/dtask/invalid-fields.js";
import { type Status, statusNamed } from "../model/status.js";
import type { Task } from "../model/task.js";
import { ask, block, type Decision } from "./decision.js";
import type { OwnCall } from "./own-call.js";
import { askToConfirm, askToFinish } from "./questions.js";

/** A variable, a substitution, a brace range or the placeholder of xargs. */
const isComputed = (word: string | undefined) => word === undefined || /[$`{%]/.test(word);

function withLedger<Value>(call: OwnCall, work: (context: Context, version: LedgerVersion) => Promise<Value>) {
  const config = call.options.get("--config")?.at(-1);
  return withContext(call.folder, config && resolve(call.folder, config), async (context) =>
    work(context, requireLedger(context, await readDisk(context))),
  );
}

const taskNamed = ({ ledger }: LedgerVersion, word: string | undefined) => ledger.byId.get(String(idNamed(word)));

/** Where the task stands when `call` runs, after the moves before it in the same line. */
function statusBefore(task: Task, earlier: readonly OwnCall[]): Status | undefined {
  const isMove = ({ command, words }: OwnCall) => command === "move" && String(idNamed(words[0])) === task.id;
  const last = earlier.findLast(isMove);
  return last ? statusNamed(last.words[1]) : task.status;
}

async function decideOnConfirming(call: OwnCall, typed: string[], earlier: readonly OwnCall[]) {
  if (earlier.some(({ command }) => command === "add" || command === "edit"))
    return block(
      "this line changes tasks and then confirms, so a person cannot be shown the text.\nRun the confirmation as a command of its own.",
    );
  const question = withLedger(call, async (context, version) => {
    const task = call.command === "move" ? taskNamed(version, typed[0]) : undefined;
    if (!task) return askToConfirm(context, version, tasksToConfirm(version.ledger, typed));
    const from = statusBefore(task, earlier);
    return from === "InDraft" || from === "Cancelled" || !from ? askToConfirm(context, version, [task]) : undefined;
  });
  return question.catch((error) => {
    if (!(error instanceof CannotCheck || error instanceof Refusal)) throw error;
    return ask(
      `this confirms ${shown(typed.join(" "))}, which is for a person to do. The text cannot be shown: ${error.message}`,
    );
  });
}

/** `earlier` are our calls before this one in the same line. */
export async function decideOnTasks(call: OwnCall, earlier: readonly OwnCall[]): Promise<Decision | undefined> {
  const { command, words, options } = call;
  if ((options.get("--plan")?.at(-1) ?? "dtask") !== "dtask" || options.has("--review")) return undefined;
  const typed = command === "confirm" ? words : words.slice(0, 1);
  const to = command === "move" ? statusNamed(words[1]) : command === "confirm" ? "InSpec" : "Done";
  const mayNeedPerson = to === "InSpec" || to === "Done";
  if ((!to && isComputed(words[1])) || (mayNeedPerson && (isComputed(typed[0]) || typed.some(isComputed)))) {
    const line = shown(["dtask-lint", command, ...words].join(" "), 200);
    return ask(
      `"${line}" may confirm a task or pass its review, and the guard cannot see which task or status it means.`,
    );
  }
  if (to === "InSpec") return decideOnConfirming(call, typed, earlier);
  if (to !== "Done") return undefined;
  return withLedger(call, (context, version) =>
    askToFinish(context, version, [taskNamed(version, typed[0]) ?? []].flat()),
  ).catch((error) => {
    // The command itself will say that there is no ledger.
    if (!(error instanceof CannotCheck)) throw error;
    return undefined;
  });
}
