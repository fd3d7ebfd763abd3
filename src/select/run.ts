import { resolve } from "node:path";
import { CannotCheck } from "../base/errors.js";
import { counted, shown } from "../base/text.js";
import { contextFor, isInGit } from "../facts/context.js";
import { readVersion } from "../facts/version.js";
import { USUAL_PATHS } from "../formats/dtask/find.js";
import { resolveCommit } from "../git/commits.js";
import { notARepository, type Project, withProject } from "../git/repository.js";
import { judge } from "../judge/judge.js";
import { judgeMessageAlone } from "../judge/message-alone.js";
import { newReport, type Report } from "../judge/report.js";
import { waysOut } from "../judge/suggest.js";
import type { Message } from "../message/read.js";
import { pathFromRoot } from "../snapshot/disk.js";
import { GitSnapshot } from "../snapshot/git.js";
import type { Snapshot } from "../snapshot/snapshot.js";
import { worktreeSnapshot } from "../snapshot/worktree.js";
import { isCi } from "./ci-event.js";
import { checkDisk, describeList } from "./disk.js";
import { checkNamedFile, placeNamedFile } from "./named-files.js";
import { ownRange, singleCommit } from "./own-range.js";
import { mayRunChecks, pendingCommit } from "./pending.js";
import { checkRange, startsOf } from "./ranges.js";
import type { WalkOptions } from "./walk.js";

/** What to check. */
export type Target =
  | { kind: "everything" }
  | { kind: "files"; files: string[] }
  | { kind: "staged"; message?: Message }
  | { kind: "last" }
  | { kind: "range"; from?: string; to?: string };

export interface RunOptions extends Pick<WalkOptions, "onProgress"> {
  cwd: string;
  configFile?: string;
}

interface Run extends RunOptions, Project {
  disk: Snapshot;
  report: Report;
}

const MOST_BASES = 4;

const diskContext = ({ repository, disk, configFile, root }: Run) => contextFor(repository, disk, configFile, root);

function nothingToCheck(notes: readonly string[] = []): CannotCheck {
  const fix = `Run dtask-lint init, or set "ledger:" in dtask-lint.yaml. Looked for: ${USUAL_PATHS.join(", ")}`;
  return new CannotCheck(["nothing to check: there is no ledger and no plan", ...notes].join("; "), fix);
}

/** Commits that hold no list pass, so make sure that this is not a repository with nothing of ours. */
async function requireTasks(run: Run): Promise<void> {
  const { disk, report } = run;
  if (report.list || report.findings.length > 0) return;
  const context = await diskContext(run);
  if (!(await checkDisk(context, await readVersion(context, disk), newReport()))) throw nothingToCheck(report.notes);
}

async function checkEverything(run: Run): Promise<void> {
  const { repository, root, cwd, disk, report, onProgress } = run;
  const context = await diskContext(run);
  const range = repository && (await ownRange(repository, process.env));
  let bases: string[] = [];
  if (range && isInGit(context)) {
    const links = await checkRange(context, range, report, { pickedFor: disk, onProgress });
    const starts = links.length === 0 ? [range.tip] : [...range.excluded.slice(0, 1), ...startsOf(context, links)];
    if (isCi(process.env)) bases = [...new Set(starts)].slice(0, MOST_BASES);
  } else if (repository) report.checked.push("0 commits (none yet)");
  const options = { bases, isLanded: range?.event?.isLanded && bases.length > 0, folder: pathFromRoot(root, cwd) };
  const version = await readVersion(context, disk);
  const hasFiles = await checkDisk(context, version, report, options);
  if (report.finished.length > 0 && isCi(process.env) && isInGit(context))
    await (await import("./finished.js")).noteChecksLeft(context, version, report);
  if (!hasFiles && report.findings.length === 0) throw nothingToCheck(report.notes);
}

async function checkStaged(run: Run, message: Message | undefined): Promise<void> {
  const { repository, configFile, report } = run;
  if (!repository) {
    if (!message) throw notARepository();
    report.findings = await judgeMessageAlone(message, (await diskContext(run)).config);
    report.checked.push("the message alone, as this is not a git repository");
    return;
  }
  const { context, change } = await pendingCommit(repository, { message, configFile });
  // As the commit-msg hook would judge it, though nothing is run here.
  const options = { runsChecks: mayRunChecks(repository) };
  const verdict = await judge(context, change, options);
  const { ledgers } = change.after;
  const { suggestion, notes } = await waysOut(context, change, verdict, options);
  const list = verdict.changes.find(({ after }) => after)?.after;
  Object.assign(report, {
    findings: verdict.findings,
    older: verdict.older,
    notes: [...verdict.notes, ...notes],
    suggestion,
    list,
  });
  if (message) report.checked.push("the message");
  report.checked.push(
    ledgers.length > 0
      ? `${ledgers.map(describeList).join(", ")} as staged`
      : counted(change.files?.length ?? 0, "staged file"),
  );
  await requireTasks(run);
}

async function checkCommits(run: Run, target: Target & { kind: "last" | "range" }): Promise<void> {
  const { repository, disk, configFile, report, onProgress } = run;
  if (!repository) throw notARepository();
  const { from, to = "HEAD" } = target.kind === "range" ? target : {};
  const names = from === undefined ? [to] : [to, from];
  const [tip = "", ...excluded] = await Promise.all(names.map((name) => resolveCommit(repository, name)));
  const name = from === undefined ? `all up to ${shown(to)}` : `${shown(from)}..${shown(to)}`;
  const range =
    target.kind === "last" ? await singleCommit(repository, tip, "HEAD") : { tip, excluded, name, base: excluded[0] };
  const context = await contextFor(
    repository,
    to === "HEAD" ? disk : GitSnapshot.of(repository.objects, tip),
    configFile,
  );
  await checkRange(context, range, report, { onProgress });
  await requireTasks(run);
}

async function checkFiles(run: Run, files: string[]): Promise<void> {
  const { root, cwd, report } = run;
  const context = await diskContext(run);
  for (const file of files) await checkNamedFile(context, placeNamedFile(root, resolve(cwd, file)), report);
}

/** Runs one check from start to end, for the command line and the library alike. Throws `CannotCheck`. */
export function runCheck(target: Target, options: RunOptions): Promise<Report> {
  return withProject(options.cwd, async (project) => {
    const run = { ...options, ...project, disk: worktreeSnapshot(project), report: newReport() };
    if (target.kind === "everything") await checkEverything(run);
    else if (target.kind === "files") await checkFiles(run, target.files);
    else if (target.kind === "staged") await checkStaged(run, target.message);
    else await checkCommits(run, target);
    return run.report;
  });
}
