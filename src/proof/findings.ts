import type { Finding } from "../base/finding.js";
import type { Problem, RuleInfo } from "../base/rule.js";
import { listed, shown } from "../base/text.js";
import { type Config, levelOf } from "../config/config.js";
import { toFinding } from "../judge/problems.js";
import type { Check, TaskChecks } from "../model/checks.js";
import { checkKey } from "../model/checks.js";
import { taskName } from "../model/task-list.js";
import { failed, uncommitted } from "../rules/proof.js";
import type { ListedTask } from "../rules/rule.js";
import { hasPassed, type Run } from "./runner.js";

export interface CheckedTask extends ListedTask, TaskChecks {}

export const commandOf = ({ command, folder }: Check) =>
  `\`${shown(command, 200)}\`${folder && ` in ${shown(folder)}`}`;

export function namesOf(tasks: readonly ListedTask[]): string {
  return listed(tasks.map(({ list, task }) => (list.format.isChecklist ? list.path : taskName(list.format, task))));
}

export function tasksWith<Item extends CheckedTask>(tasks: readonly Item[], check: Check): Item[] {
  return tasks.filter(({ checks }) => checks.some((each) => checkKey(each) === checkKey(check)));
}

/** A finding at the task's place. None if the rule is off. */
export function findingAt(item: ListedTask | undefined, rule: RuleInfo, problem: Problem, config: Config): Finding[] {
  const place = item && { list: item.list, task: item.task.id, at: { task: item.task, path: ["status"] } };
  return levelOf(rule, config) === "off" ? [] : [toFinding({ ...problem, ...place, rule }, config)];
}

export function howItFailed({ outcome }: Run, { verifyTimeout }: Config): string {
  const code = outcome?.exitCode;
  return code === undefined ? `did not end within ${verifyTimeout} s` : `failed with exit code ${code}`;
}

/** Behind a bar, so that no line of it is taken for ours, or for a command to a CI runner. */
export const outputOf = ({ outcome }: Run) => outcome?.output.map((line) => `| ${line}`) ?? [];

/** One finding for each command that failed. */
export function failures(tasks: readonly CheckedTask[], runs: readonly Run[], config: Config): Finding[] {
  return runs
    .filter((run) => !hasPassed(run))
    .flatMap((run) => {
      const own = tasksWith(tasks, run.check);
      const message = `${own.length > 0 ? `${namesOf(own)}: ` : ""}the check ${commandOf(run.check)} ${howItFailed(run, config)}`;
      const remedy =
        run.outcome?.exitCode === undefined
          ? "Make it end by itself, with no watch mode or server, or raise verifyTimeout in a commit of its own."
          : "Make it pass. Until then the task is not Done.";
      return findingAt(own[0], failed, { message, fix: [...outputOf(run), remedy].join("\n") }, config);
    });
}

export function ranOnOtherFiles(paths: readonly string[], config: Config): Finding[] {
  const message = `the checks ran on the files on disk, and the commit does not hold ${listed(paths)} as on disk`;
  const fix = "If the task needs them, commit them too: CI runs the checks on the commit alone.";
  return paths.length > 0 ? findingAt(undefined, uncommitted, { message, fix }, config) : [];
}

export function passLines(runs: readonly Run[]): string[] {
  return runs
    .filter(hasPassed)
    .map(({ check, outcome }) =>
      outcome
        ? `${commandOf(check)} passed in ${outcome.seconds.toFixed(1)} s`
        : `${commandOf(check)} has passed on the same files`,
    );
}
