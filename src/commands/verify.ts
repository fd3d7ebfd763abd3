import { CannotCheck } from "../base/errors.js";
import { counted, quoted, shown } from "../base/text.js";
import { dueForChecks } from "../facts/checks.js";
import type { GitContext } from "../facts/context.js";
import { readCommitVersion, type Version } from "../facts/version.js";
import { nearestLedger } from "../facts/which-ledger.js";
import { projectFolder } from "../formats/dtask/ledger.js";
import { isAncestor, recentCommits, resolveCommit, shortId } from "../git/commits.js";
import { newReport, type Report } from "../judge/report.js";
import type { TaskList } from "../model/task-list.js";
import { namesOf } from "../proof/findings.js";
import type { VerifyRequest } from "../proof/verify.js";
import type { ListedTask } from "../rules/rule.js";
import { finishedOnDisk, stillFinished } from "../select/finished.js";
import { ownRange } from "../select/own-range.js";
import { checkRange, startsOf } from "../select/ranges.js";
import { findLists, type Selection } from "./find-lists.js";
import { requireLedger } from "./ledger-version.js";

type ToVerify = Pick<VerifyRequest, "tasks" | "checks" | "range"> & { context: GitContext };

/** The tasks that a range finished: the one after `from`, or else the CI event's. */
export async function finishedInRange(
  context: GitContext,
  disk: Version,
  from: string | undefined,
  report: Report,
): Promise<ToVerify> {
  const { repository } = context;
  const head = await resolveCommit(repository, "HEAD");
  const base = from === undefined ? undefined : await resolveCommit(repository, from);
  const range = base
    ? { tip: head, excluded: [base], base, name: `${shown(from ?? "")}..HEAD` }
    : await ownRange(repository, process.env);
  if (!range) return { context, tasks: [] };
  if (!isAncestor(repository, range.tip, head))
    throw new CannotCheck(
      `the checkout does not hold ${shortId(range.tip)}, which the CI event names`,
      "Check out that commit first.",
    );
  // What is wrong with the commits themselves is for a check to report.
  const judged = newReport();
  const links = await checkRange(context, range, judged, { pickedFor: base ? undefined : disk.snapshot });
  const tasks = await stillFinished(context, disk, judged.finished);
  Object.assign(report, { commits: judged.commits, finished: tasks.map(({ finished }) => finished) });
  report.checked.push(`${counted(tasks.length, "task")} finished by ${judged.checked.join(", ")}`);

  const [start] = startsOf(context, links);
  const version = start === undefined ? undefined : await readCommitVersion(context, range.base ?? start, disk);
  const config = context.isConfigGiven ? undefined : version?.own?.config;
  const { verify, verifyTimeout } = context.config;
  const commits = recentCommits(repository, [range.tip, ...range.excluded.map((id) => `^${id}`)], links.length);
  return {
    // The range cannot lower the rules that judge it.
    context: config
      ? { ...context, config: { ...config, verify, verifyTimeout: Math.max(verifyTimeout, config.verifyTimeout) } }
      : context,
    tasks,
    range: {
      commits,
      tip: range.tip,
      base: start && version ? { start, version } : undefined,
      isLanded: range.event?.isLanded ?? false,
    },
  };
}

/** Outside the folders of several ledgers, all of them are meant. */
export async function listsHere(
  context: GitContext,
  disk: Version,
  plan: string | undefined,
): Promise<Pick<Selection, "lists"> & Partial<Selection>> {
  const isOutside = plan === undefined && disk.ledgers.length > 1 && !nearestLedger(disk.ledgers, context.folder ?? "");
  if (!isOutside) return findLists(context, { plan });
  return { lists: disk.ledgers.map((ledger) => requireLedger(context, disk, ledger).ledger) };
}

function taskNamed(lists: readonly TaskList[], word: string): ListedTask[] {
  const id = word.replace(/^(?:task)?#/i, "");
  const found = lists.flatMap((list) => list.tasks.filter((task) => task.id === id).map((task) => ({ list, task })));
  if (found.length === 0)
    throw new CannotCheck(`there is no task ${quoted(word)}`, "dtask-lint status lists the open tasks.");
  return found;
}

interface WantedTasks {
  ids: readonly string[];
  done: boolean;
  lists: readonly TaskList[];
}

/** The named tasks; by default those that are newly Done, or else those in progress. */
export async function chosenOnDisk(
  context: GitContext,
  disk: Version,
  { ids, done, lists }: WantedTasks,
  report: Report,
): Promise<ToVerify> {
  const withStatus = (status: string) =>
    lists.flatMap((list) => list.tasks.filter((task) => task.status === status).map((task) => ({ list, task })));
  let tasks = done ? dueForChecks(withStatus("Done")) : ids.flatMap((id) => taskNamed(lists, id));
  if (!done && ids.length === 0) {
    const finished = (await finishedOnDisk(context, disk)).filter(({ list }) =>
      lists.some(({ key }) => key === list.key),
    );
    tasks = finished.length > 0 ? finished : withStatus("InProgress");
  }
  if (tasks.length > 0) {
    report.checked.push(`the checks of ${namesOf(tasks)}`);
    return { context, tasks };
  }
  const { verify: command } = context.config;
  const folders = lists.map((list) => (list.format.isLedger ? projectFolder(list.path) : ""));
  report.notes.push(done ? "no task is Done" : "no task is in progress or newly Done");
  report.checked.push(command === undefined ? "0 tasks" : "the config's check");
  return {
    context,
    tasks,
    checks: command === undefined ? [] : folders.map((folder) => ({ source: "config", command, folder })),
  };
}
