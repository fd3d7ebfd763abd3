import { resolve } from "node:path";
import { CannotCheck } from "../base/errors.js";
import { counted, shown } from "../base/text.js";
import { contextFor, isInGit } from "../facts/context.js";
import { readState } from "../facts/state.js";
import { USUAL_PATHS } from "../formats/dtask/find.js";
import { checkPlans } from "../formats/index.js";
import { type CommitLink, resolveCommit } from "../git/commits.js";
import { findRepository, notARepository, type Repository } from "../git/repository.js";
import { judge } from "../judge/judge.js";
import { judgeMessageAlone } from "../judge/message-alone.js";
import { newReport, type Report } from "../judge/report.js";
import { suggestMessage } from "../judge/suggest.js";
import type { Message } from "../message/read.js";
import { DiskSnapshot } from "../snapshot/disk.js";
import { GitSnapshot } from "../snapshot/git.js";
import { isCi } from "./ci-event.js";
import { checkDisk, describeLedger } from "./disk.js";
import { checkNamedFile, placeNamedFile } from "./named-files.js";
import { ownRange, singleCommit } from "./own-range.js";
import { pendingCommit } from "./pending.js";
import { checkRange, type NamedRange } from "./ranges.js";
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

interface Run extends RunOptions {
  repository: Repository | undefined;
  disk: DiskSnapshot;
  report: Report;
}

const MOST_BASES = 4;

function nothingToCheck(notes: readonly string[] = []): CannotCheck {
  const fix = `Run dtask-lint init, or set "ledger:" in dtask-lint.yaml. Looked for: ${USUAL_PATHS.join(", ")}`;
  return new CannotCheck(["nothing to check: there is no ledger and no plan", ...notes].join("; "), fix);
}

/** Commits that hold no ledger pass, so make sure that this is not a repository with nothing of ours. */
async function requireTasks({ repository, disk, configFile, report }: Run): Promise<void> {
  if (report.ledger || report.findings.length > 0) return;
  const context = await contextFor(repository, disk, configFile);
  if (context.config.ledger !== undefined || (await readState(context, disk)).ledger) return;
  const { isInUse } = await checkPlans({ config: context.config, after: disk, earlier: [], paths: undefined });
  if (!isInUse) throw nothingToCheck(report.notes);
}

/** The commits that a range starts from. */
function basesOf({ tip, excluded }: NamedRange, links: readonly CommitLink[]): string[] {
  if (links.length === 0) return [tip];
  const inside = new Set(links.map(({ id }) => id));
  const boundary = links.flatMap(({ parents }) => parents.filter((id) => !inside.has(id)));
  return [...new Set([...excluded.slice(0, 1), ...boundary])].slice(0, MOST_BASES);
}

async function checkEverything({ repository, disk, configFile, report, onProgress }: Run): Promise<void> {
  const context = await contextFor(repository, disk, configFile);
  const range = repository && (await ownRange(repository, process.env));
  const links =
    range && isInGit(context) ? await checkRange(context, range, report, { pickedFor: disk, onProgress }) : [];
  if (repository && !range) report.checked.push("0 commits (none yet)");
  const bases = range && isCi(process.env) ? basesOf(range, links) : [];
  const hasFiles = await checkDisk(context, await readState(context, disk), report, bases);
  if (!hasFiles && report.findings.length === 0) throw nothingToCheck(report.notes);
}

async function checkStaged(run: Run, message: Message | undefined): Promise<void> {
  const { repository, disk, configFile, report } = run;
  if (!repository) {
    if (!message) throw notARepository();
    report.findings = await judgeMessageAlone(message, (await contextFor(undefined, disk, configFile)).config);
    report.checked.push("the message alone, as this is not a git repository");
    return;
  }
  const { context, subject } = await pendingCommit(repository, { message, configFile });
  const verdict = await judge(context, subject);
  const { ledger } = subject.after;
  Object.assign(report, {
    findings: [...verdict.ofFiles, ...verdict.ofStep],
    older: verdict.older,
    notes: verdict.notes,
    ledger,
  });
  report.suggestion = suggestMessage(verdict);
  if (message) report.checked.push("the message");
  report.checked.push(
    ledger ? `${describeLedger(ledger)} as staged` : counted(subject.files?.length ?? 0, "staged file"),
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
  const range = target.kind === "last" ? await singleCommit(repository, tip, "HEAD") : { tip, excluded, name };
  const context = await contextFor(
    repository,
    to === "HEAD" ? disk : GitSnapshot.of(repository.objects, tip),
    configFile,
  );
  await checkRange(context, range, report, { onProgress });
  await requireTasks(run);
}

async function checkFiles({ repository, disk, cwd, configFile, report }: Run, files: string[]): Promise<void> {
  const context = await contextFor(repository, disk, configFile);
  for (const file of files) await checkNamedFile(context, placeNamedFile(disk.root, resolve(cwd, file)), report);
}

/** Runs one check from start to end, for the command line and the library alike. Throws `CannotCheck`. */
export async function runCheck(target: Target, options: RunOptions): Promise<Report> {
  const repository = findRepository(options.cwd);
  const run = { ...options, repository, disk: new DiskSnapshot(repository?.root ?? options.cwd), report: newReport() };
  try {
    if (target.kind === "everything") await checkEverything(run);
    else if (target.kind === "files") await checkFiles(run, target.files);
    else if (target.kind === "staged") await checkStaged(run, target.message);
    else await checkCommits(run, target);
    return run.report;
  } finally {
    repository?.objects.close();
  }
}
