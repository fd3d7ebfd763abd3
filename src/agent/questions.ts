// What the guard asks a person about tasks, whether a command or an edit changes them.
import { type Piece, withoutColour } from "../base/answer.js";
import { committedLedger } from "../commands/committed.js";
import { describeConfirmation } from "../commands/confirm.js";
import type { LedgerVersion } from "../commands/ledger-version.js";
import { requirementLines, titleOf } from "../commands/task-text.js";
import type { Context } from "../facts/context.js";
import { DTASK } from "../formats/dtask/conventions.js";
import type { Task } from "../model/task.js";
import { ask, type Decision } from "./decision.js";

const plain = (lines: Piece[][]) => lines.map(withoutColour).join("\n");

export async function askToConfirm(
  context: Context,
  version: LedgerVersion,
  tasks: readonly Task[],
): Promise<Decision> {
  const texts = (await describeConfirmation(context, version, tasks)).map(({ lines }) => plain(lines));
  return ask(["this confirms and locks a requirement, which is for a person to do.", ...texts].join("\n\n"));
}

/** A task that was committed as InReview waits for a person. One that only passes through InReview on disk does not. */
export async function askToFinish(context: Context, version: LedgerVersion, tasks: readonly Task[]) {
  const committed = tasks.length > 0 ? await committedLedger(context, version, version.ledger) : undefined;
  const waiting = tasks.filter(({ id }) => committed?.statusOf(id) === "InReview");
  const texts = waiting.map((task) => plain([[titleOf(DTASK, task)], ...requirementLines(task)]));
  const question = "this sets to Done a task that waits for a person's review. Has it passed?";
  return waiting.length > 0 ? ask([question, ...texts].join("\n\n")) : undefined;
}
