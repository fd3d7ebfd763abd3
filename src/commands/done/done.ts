import { isDeepStrictEqual } from "node:util";
import type { Answer, Piece } from "../../base/answer.js";
import { Refusal } from "../../base/errors.js";
import type { Finding } from "../../base/finding.js";
import type { Source } from "../../base/source.js";
import { listed, shown } from "../../base/text.js";
import type { Config } from "../../config/config.js";
import { undoClear } from "../../edit/undo-clear.js";
import { updateFile, whileLocked } from "../../edit/write.js";
import { checksOf } from "../../facts/checks.js";
import type { GitContext } from "../../facts/context.js";
import { recordTest } from "../../facts/file-kinds.js";
import { tagOf } from "../../facts/which-ledger.js";
import { dataOf } from "../../formats/dtask/whole-file.js";
import { runCommit, withIndexCopy } from "../../git/commit-apart.js";
import { shortId } from "../../git/commits.js";
import { stagedFiles, uncommittedPaths } from "../../git/diff.js";
import { Objects } from "../../git/objects.js";
import { isIgnored } from "../../git/repository.js";
import { askGit } from "../../git/run.js";
import { changesBetween, gitOnPaths } from "../../git/worktree.js";
import { judge } from "../../judge/judge.js";
import { errorsIn } from "../../judge/report.js";
import { additionsFor, withAdditions } from "../../message/complete.js";
import { readMessage } from "../../message/read.js";
import { approverIn } from "../../message/values.js";
import type { Status } from "../../model/status.js";
import type { Task } from "../../model/task.js";
import { refuseInsideCheck } from "../../proof/environment.js";
import { type CheckedTask, failures, passLines } from "../../proof/findings.js";
import { interruptible } from "../../proof/interrupt.js";
import { contentOf } from "../../proof/passes.js";
import { hasPassed, runUnlessPassed } from "../../proof/runner.js";
import { lockedDeps, lockedField } from "../../rules/change-locks.js";
import { large } from "../../rules/commit-large.js";
import { noWork } from "../../rules/commit-work.js";
import { evidence } from "../../rules/message-evidence.js";
import { mayRunChecks, pendingCommit } from "../../select/pending.js";
import { committedVersion, isFinal } from "../committed.js";
import { type Fields, withFields } from "../draft.js";
import { changeTasks, writableVersion } from "../edit-ledger.js";
import { inColourOf } from "../layout.js";
import type { LedgerVersion } from "../ledger-version.js";
import { taskToChange } from "../which-task.js";
import { completionMessage, type Wording } from "./message.js";
import { stageTask, stageWork } from "./stage.js";

export interface DoneRequest extends Omit<Wording, "tag"> {
  id: number;
  all: boolean;
  /** Stop at InReview. */
  review: boolean;
}

/** One run of `done`. `head` is the commit that it builds on, whose `config` judges it. */
interface Completion {
  context: GitContext;
  disk: LedgerVersion;
  request: DoneRequest;
  item: CheckedTask;
  head: string | undefined;
  config: Config;
  say(lines: Piece[][]): void;
}

function afterReview({ task, checks, manual }: CheckedTask): string {
  const typed = checks.length === 0 || manual.length > 0 ? ' --evidence "L1 (<what was run and seen>)"' : "";
  return `Ask a person to review it. Once they agree: dtask-lint done ${task.id}${typed} -m "Approved-by: <their name>"`;
}

const notFinished = (id: number, findings: Finding[], fix = "") =>
  new Refusal(`Task#${id} is not finished; nothing was changed`, fix, findings);

async function taskToFinish(context: GitContext, disk: LedgerVersion, id: number): Promise<Task> {
  const task = taskToChange(disk.ledger, id);
  refuseInsideCheck(context.root);
  await writableVersion(context, disk);
  if (!mayRunChecks(context.repository))
    throw new Refusal(
      "a merge, rebase, cherry-pick or revert is under way",
      "Finish or abort it first: see git status. It does not show a squash merge, which git commit or git reset ends.",
    );
  if (await isFinal(context, disk, disk.ledger, task.id))
    throw new Refusal(
      `Task#${id} is Done and committed already`,
      `Commit later work on it as "[Task#${id}] <subject> - follow-up".`,
    );
  if (task.status === "InDraft" || task.status === "Cancelled") {
    const command = task.status === "InDraft" ? `confirm ${id}` : `move ${id} InSpec`;
    throw new Refusal(`Task#${id} is ${task.status}`, `A person must confirm it first: dtask-lint ${command}`);
  }
  return task;
}

/** Leaves clearing to the pre-commit hook, which edits the commit and the disk together. Edges of a task that is open again return. */
function setOnDisk(context: GitContext, disk: LedgerVersion, id: number, fields: Fields, clears = false) {
  return changeTasks(context, disk, async (version) => {
    const after = await withFields(context, version, [[taskToChange(version.ledger, id), fields]]);
    return { after, returning: [], clears };
  });
}

const isUntracked = ({ repository }: GitContext, { ledger }: LedgerVersion) => isIgnored(repository, ledger.path);

/** Takes back the task's new status, and what auto-clear made of it. */
async function putBack(interrupted: GitContext, disk: LedgerVersion, { id, status, data }: Task): Promise<void> {
  // Ctrl-C also ends the git process that was reading objects.
  const repository = { ...interrupted.repository, objects: new Objects(interrupted.root) };
  const context = { ...interrupted, repository };
  await undoClear(repository);
  const fields = { status, reason: data.reason as string | undefined };
  const { after } = await setOnDisk(context, disk, Number(id), fields, status === "Done");
  const [old, now] = [disk.ledger.file, after.ledger.file];
  // The layout comes back too, unless someone has edited the ledger meanwhile.
  const oldText = (file: Source | undefined) =>
    file?.text === now.document.source.text ? old.document.source.bytes : undefined;
  if (isDeepStrictEqual(dataOf(old), dataOf(now)))
    await whileLocked(context, () => updateFile(context, old.path, oldText));
  repository.objects.close();
}

/** The rules tell how to mend a commit. These say the same in the options of `done`. */
function withRemedyForDone(finding: Finding, id: number): Finding {
  const locked = `The last commit lacks this edit. If a person has confirmed it, run the command again with -m "Approved-by: <their name>". If not, undo it.`;
  const fixes = {
    [lockedField.id]: locked,
    [lockedDeps.id]: locked,
    [evidence.id]: `Add what you ran and saw: dtask-lint done ${id} --evidence "L1 (opened the page, and the form shows)"\nDone needs L1 (seen at run time), L2 (call chain traced) or L3 (automated assertion). With less, add --review.`,
    [noWork.id]: `Stage the task's files with git add, or take every change: dtask-lint done ${id} --all`,
  };
  return { ...finding, fix: fixes[finding.rule] ?? finding.fix };
}

/** Stages the task with this status, and judges the commit that would result. */
async function draftCommit({ context, disk, item, request }: Completion, status: Status) {
  const reason = status === item.task.status ? (item.task.data.reason as string | undefined) : undefined;
  const fields = { status, reason };
  const task = { ...item.task, status, data: { ...item.task.data, ...fields } };
  if (!isUntracked(context, disk)) await stageTask(context, disk, item.task, fields);
  else await setOnDisk(context, disk, request.id, fields);
  const tag = disk.ledgers.length > 1 ? tagOf(disk.ledger, disk.ledgers) : undefined;
  const message = readMessage(completionMessage(task, item, { ...request, tag }, context.config));
  const pending = await pendingCommit(context.repository, { message });
  const verdict = await judge(pending.context, pending.change, { isInHook: true, runsChecks: true });
  const { claim } = message;
  const text = claim
    ? withAdditions(message, claim, additionsFor(message, claim, task, verdict.commit?.workFiles ?? []))
    : message.text;
  const errors = errorsIn(verdict);
  const approval = approverIn(message) === undefined ? errors.find(({ rule }) => rule === large.id) : undefined;
  return { fields, text, errors, approval, content: contentOf(pending) };
}

/** Stages the commit, and refuses it unless the rules and the task's checks pass. */
async function provenCommit(completion: Completion) {
  const { context, disk, request, item, config, say } = completion;
  const { id, all, review } = request;
  stageWork(context, disk, item.task, item, all);
  let draft = await draftCommit(completion, review ? "InReview" : "Done");
  const { approval } = draft;
  if (approval) draft = await draftCommit(completion, "InReview");
  const errors = draft.errors.map((each) => withRemedyForDone(each, id));
  if (errors.length > 0) throw notFinished(id, errors);
  if (draft.content.changes.length === 0 && item.task.status === "InReview" && draft.fields.status === "InReview")
    throw new Refusal(approval?.message ?? `Task#${id} is InReview already`, afterReview(item));

  const { runs } = await runUnlessPassed(context.repository, item.checks, {
    timeout: config.verifyTimeout,
    isRecord: recordTest(config, [disk], []),
    committed: draft.content,
  });
  if (!runs.every(hasPassed)) throw notFinished(id, failures([item], runs, config));
  say(passLines(runs).map((line) => [line]));
  return { ...draft, approval };
}

/** Commits from a copy of the index, and then brings the real one up to date. */
async function commitTask(completion: Completion, interrupt: AbortSignal) {
  const { context, disk, request, item, head } = completion;
  const [{ repository }, { id }] = [context, request];
  let isEdited = isUntracked(context, disk);
  const newCommit = () => {
    const commit = askGit(context.root, ["rev-parse", "--quiet", "--verify", "HEAD"]);
    return commit === head ? undefined : commit;
  };
  const made = await withIndexCopy(repository, async () => {
    try {
      const { fields, text, approval } = await provenCommit(completion);
      if (newCommit()) throw notFinished(id, [], "Another commit was made meanwhile. Run the command again.");
      interrupt.throwIfAborted();
      isEdited = true;
      await setOnDisk(context, disk, id, fields);
      const staged = stagedFiles(repository).map(({ path }) => path);
      await runCommit(repository, text, interrupt);
      const commit = newCommit();
      if (!commit) throw notFinished(id, [], "git commit failed, as it says above.");
      isEdited = false;
      return { commit, staged, approval, status: fields.status };
    } finally {
      if (isEdited) await putBack(context, disk, item.task);
    }
  });
  // The hooks may have changed or added files.
  const files = changesBetween(repository, made.commit).map(({ path }) => path);
  gitOnPaths(repository, ["reset", "--quiet"], [...new Set([...made.staged, ...files])]);
  return { ...made, files };
}

/** Runs a task's checks, sets it Done and commits it. Whatever fails, the ledger and the index stay as they were. */
export async function finishTask(
  context: GitContext,
  disk: LedgerVersion,
  request: DoneRequest,
  say: Completion["say"],
): Promise<Answer> {
  const { id } = request;
  const task = await taskToFinish(context, disk, id);
  const head = await committedVersion(context, disk);
  const config = head?.own?.config ?? context.config;
  const item = { list: disk.ledger, task, ...(await checksOf(disk.snapshot, config, disk.ledger, task)) };
  const completion = { context, disk, request, item, head: head?.commit, config, say };
  const { commit, status, approval, files } = await interruptible((interrupt) => commitTask(completion, interrupt));

  const leftOut = uncommittedPaths(context.repository);
  const lines: Piece[][] = [
    [["bold", `Task#${id}`], " is ", inColourOf(status), ` in commit ${shortId(commit)}: ${shown(task.title ?? "")}`],
  ];
  if (approval) lines.push([`It stops at InReview: ${approval.message.replace(/,? and is Done without.*/, "")}.`]);
  if (status === "InReview") lines.push([afterReview(item)]);
  if (leftOut.length > 0) lines.push([["yellow", "Left out: "], `changes to ${listed(leftOut)}`]);
  return { lines, data: { id, status, commit, files, leftOut } };
}
