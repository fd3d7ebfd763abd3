import type { Finding } from "../base/finding.js";
import { foldersAbove } from "../base/paths.js";
import { counted, shown } from "../base/text.js";
import { groupBy } from "../base/values.js";
import type { Change } from "../facts/change.js";
import { type Context, type GitContext, isInGit } from "../facts/context.js";
import { unlistedLedgers } from "../facts/project.js";
import { earlierVersions, inputFor, notesOn, readCommitVersion, type Version } from "../facts/version.js";
import { usualPathsIn } from "../formats/dtask/find.js";
import { pathSetting, planFormats, readFormat } from "../formats/registry.js";
import { findCommit } from "../git/commits.js";
import { uncommittedPaths } from "../git/diff.js";
import { mergeHeads } from "../git/repository.js";
import { judge, projectProblems, type Verdict } from "../judge/judge.js";
import { type ListProblem, listProblems } from "../judge/lists.js";
import { asWarning, toFinding } from "../judge/problems.js";
import { addNotes, type Report } from "../judge/report.js";
import { openTasks } from "../model/graph.js";
import { pairLists } from "../model/pair-lists.js";
import type { TaskList } from "../model/task-list.js";
import { revertHint, withParents } from "./pending.js";

export interface DiskOptions {
  /** Problems that these commits had already are warnings, unless they break a list. */
  bases?: readonly string[];
  /** The same holds for all problems, as the commits that brought them have passed review. */
  isLanded?: boolean;
  /** Where the user is, from the root. */
  folder?: string;
}

export function describeList({ path, tasks }: TaskList): string {
  return `${shown(path)} (${counted(tasks.length, "task")})`;
}

/** The change from HEAD to the files on disk. */
export async function uncommittedChange(context: GitContext, disk: Version): Promise<Change> {
  const { repository } = context;
  const head = await findCommit(repository, "HEAD");
  const { after, parents } = await withParents(context, disk, head ? [head.id, ...mergeHeads(repository)] : []);
  const files = uncommittedPaths(repository);
  const isNew = after.ledgers.length > 0 && parents.every(({ ledgers }) => ledgers.length === 0);
  const isUntracked = isNew && !after.ledgers.some(({ file }) => files.includes(file.path));
  const untrackedIn = after.untrackedIn ?? (isUntracked ? repository.root : undefined);
  return { after: { ...after, untrackedIn }, parents, files, pending: { revertHint: () => revertHint(repository) } };
}

/** A blocker may have fallen back many commits ago, so look through the list's history for an excuse. */
async function withExcuses(context: Context, { after, parents }: Change, list: TaskList, problems: ListProblem[]) {
  const open = new Set(problems.filter(({ isExcusedBy }) => isExcusedBy));
  const weigh = (earlier: TaskList | undefined) => {
    for (const problem of open) if (problem.isExcusedBy?.(earlier)) open.delete(problem);
  };
  if (after.untrackedIn !== undefined) weigh(undefined);
  for (const parent of open.size > 0 && list.format.isLedger ? parents : []) {
    for await (const { version } of earlierVersions(context, parent, list.filePaths)) {
      for (const earlier of version.ledgers.filter(({ path }) => path === list.path)) weigh(earlier);
      if (open.size === 0) break;
    }
  }
  return problems.map((problem) => (problem.isExcusedBy && !open.has(problem) ? asWarning(problem) : problem));
}

const earlierOf = (list: TaskList, lists: readonly TaskList[], versions: readonly (readonly TaskList[])[]) =>
  versions.flatMap((earlier) => pairLists(earlier, lists).find(({ after }) => after === list)?.before ?? []);

async function problemsOnDisk(
  context: Context,
  change: Change,
  verdict: Verdict,
  lists: TaskList[],
  bases: TaskList[][],
) {
  let problems: ListProblem[] = [];
  for (const list of lists) {
    const parents = verdict.changes.find(({ after }) => after === list)?.earlier;
    const own = listProblems(context.config, list, earlierOf(list, lists, bases), { parents });
    problems = problems.concat(await withExcuses(context, change, list, own));
  }
  return problems;
}

/** Judges the files on disk, with problems of any age, and their change since HEAD. Returns whether there was anything to check. */
export async function checkDisk(
  context: Context,
  disk: Version,
  report: Report,
  options: DiskOptions = {},
): Promise<boolean> {
  const { config } = context;
  const change = isInGit(context) ? await uncommittedChange(context, disk) : { after: disk, parents: [], files: [] };
  const { after } = change;
  const verdict = await judge(context, change);
  const bases: Version[] = [];
  if (isInGit(context)) for (const id of options.bases ?? []) bases.push(await readCommitVersion(context, id, disk));

  // A file that may be another tool's is judged only if its history says that it is ours.
  const ledgers = after.ledgers.filter(
    (ledger) => ledger.isWhole || verdict.changes.some((each) => each.after === ledger),
  );
  let problems = await problemsOnDisk(
    context,
    change,
    verdict,
    ledgers,
    bases.map((base) => base.ledgers),
  );
  const plans: TaskList[] = [];
  let isInUse = false;
  for (const format of planFormats(config)) {
    const read = (version: Version) => readFormat(format, inputFor(context, format, version));
    const { lists, notes, isInUse: isUsed } = await read(after);
    const earlier = await Promise.all((lists.length > 0 ? bases : []).map(async (base) => (await read(base)).lists));
    problems = problems.concat(await problemsOnDisk(context, change, verdict, lists, earlier));
    const setting = pathSetting(format, config);
    if (!isUsed && setting !== undefined)
      notes.push(`plans.${format.name} is ${shown(setting)}, where there is no such plan`);
    isInUse ||= isUsed;
    plans.push(...lists);
    addNotes(report, notes);
  }

  const nearby = foldersAbove(options.folder ?? "").flatMap(usualPathsIn);
  const unlisted = await unlistedLedgers(
    after,
    [...after.shadowed, ...nearby].filter((path) => !change.files?.includes(path)),
  );
  const isPardoned = ({ isOld, rule, list }: ListProblem) =>
    (isOld || options.isLanded) && !(rule.breaksList && list?.format.isLedger);
  const findings = [
    ...problems.map((problem) => (isPardoned(problem) ? asWarning(problem) : problem)),
    ...projectProblems(config, { ledgers, unlisted }),
  ].map((problem) => toFinding(problem, config));
  // A commit of the range has been blamed for it already.
  const told = groupBy(report.findings, ({ rule, file, message }) => `${rule} ${file} ${message}`);
  const isTold = ({ rule, file, message, severity }: Finding) => {
    const earlier = told.get(`${rule} ${file} ${message}`)?.pop();
    return earlier !== undefined && (earlier.severity === "error" || severity === "warning");
  };
  for (const finding of [...findings.filter((each) => !isTold(each)), ...verdict.ofChange])
    report.findings.push(finding);
  addNotes(report, [...notesOn(context, after), ...verdict.notes]);
  report.list = ledgers[0] ?? report.list ?? plans.find((list) => openTasks(list).length > 0);
  report.checked.push(...ledgers.map(describeList));
  if (plans.length > 0) report.checked.push(counted(plans.length, "plan"));
  return ledgers.length > 0 || isInUse || config.ledger !== undefined || verdict.ofChange.length > 0;
}
