import type { Finding } from "../base/finding.js";
import { checksOf, dueForChecks } from "../facts/checks.js";
import { recordTest } from "../facts/file-kinds.js";
import { type JudgeOptions, judge, type Verdict } from "../judge/judge.js";
import { hasErrors } from "../judge/report.js";
import { reportedItems } from "../message/acceptance.js";
import { fieldsNamed } from "../message/fields.js";
import { acceptanceLines, evidenceLine } from "../message/proof.js";
import { itemNumbers } from "../model/checks.js";
import type { Terminal } from "../report/terminal.js";
import type { ListedTask } from "../rules/rule.js";
import type { Pending } from "../select/pending.js";
import { type CheckedTask, failures, passLines, ranOnOtherFiles } from "./findings.js";
import { contentOf } from "./passes.js";
import { distinct, hasPassed, runUnlessPassed } from "./runner.js";

export interface Proof {
  findings: Finding[];
  /** The lines for the message. Absent if a check failed. */
  fields?: string[];
}

/** The `Acceptance:` lines for the items that the author has not answered for. */
function acceptanceFor(tasks: readonly CheckedTask[], { commit }: Verdict): string[] {
  const typed = fieldsNamed(commit?.message.fields ?? [], "acceptance");
  const ofLedgers = tasks.filter(({ list }) => list.format.isLedger);
  const isShared = (commit?.claims.length ?? 0) > 1;
  const reported = typed.length === 0 ? new Set() : isShared ? undefined : reportedItems(typed);
  return ofLedgers.flatMap(({ task, manual }) => {
    const items = itemNumbers(task).filter((number) => reported?.has(number) === false);
    return acceptanceLines(items, manual, isShared ? `task ${task.id} ` : "");
  });
}

/** Runs the checks of the tasks that a pending commit finishes. Nothing, if they have none. */
export async function proveCommit(
  pending: Pending,
  verdict: Verdict,
  options: JudgeOptions,
  out: Terminal,
): Promise<Proof | undefined> {
  const { context, change } = pending;
  const { config } = verdict;
  const claimed = (verdict.commit?.claims ?? []).filter(
    ({ checks, task }) => checks && !verdict.finished.some((each) => each.task === task),
  ) as ListedTask[];
  const tasks: CheckedTask[] = [];
  for (const { list, task } of [...dueForChecks(verdict.finished), ...claimed]) {
    const own = await checksOf(change.after.snapshot, config, list, task);
    if (own.checks.length > 0) tasks.push({ list, task, ...own });
  }
  if (tasks.length === 0) return undefined;

  const checks = distinct(tasks.flatMap((each) => each.checks));
  const { runs, changed } = await runUnlessPassed(context.repository, checks, {
    timeout: config.verifyTimeout,
    isRecord: recordTest(
      config,
      [change.after, ...change.parents],
      tasks.map(({ list }) => list),
    ),
    committed: contentOf(pending),
  });
  const unstaged = changed.filter(({ diskMode }) => diskMode !== undefined).map(({ path }) => path);
  const fields = [...new Set(checks.map(({ command }) => evidenceLine(command))), ...acceptanceFor(tasks, verdict)];
  const findings = [...failures(tasks, runs, config), ...ranOnOtherFiles(unstaged, config)];
  out.page(passLines(runs.filter(({ outcome }) => outcome)).map((line) => [line]));
  if (runs.every(hasPassed)) return { findings, fields };
  if (hasErrors({ findings })) return { findings };
  // Where a failure is only a warning, the commit goes on without our evidence, and needs its author's.
  const known = new Set(verdict.findings.map(({ message }) => message));
  const unproven = (await judge(context, change, { ...options, runsChecks: false })).findings;
  return { findings: [...findings, ...unproven.filter(({ message }) => !known.has(message))] };
}
