import { isDeepStrictEqual } from "node:util";
import type { Answer, Piece } from "../../base/answer.js";
import { Refusal } from "../../base/errors.js";
import type { Finding } from "../../base/finding.js";
import type { Source } from "../../base/source.js";
import { listed, shown } from "../../base/text.js";
import { undoClear } from "../../edit/undo-clear.js";
import { updateFile, whileLocked } from "../../edit/write.js";
import { checksOf } from "../../facts/checks.js";
import type { GitContext } from "../../facts/context.js";
import { bookkeepingTest } from "../../facts/file-kinds.js";
import { tagOf } from "../../facts/which-ledger.js";
import { dataOf } from "../../formats/dtask/whole-file.js";
import { runCommit, withIndexCopy } from "../../git/commit-apart.js";
import { shortId } from "../../git/commits.js";
import { stagedFiles, uncommittedPaths } from "../../git/diff.js";
import { Objects } from "../../git/objects.js";
import { isIgnored } from "../../git/repository.js";
import { askGit } from "../../git/run.js";
import { changesBetween, gitOnPaths } from "../../git/worktree.js";
import { findingsOf, judge } from "../../judge/judge.js";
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

async function taskToFinish(context: GitContext, disk: LedgerVersion, id: number): Promise<Task> {
  const task = taskToChange(disk.ledger, id);
  refuseInsideCheck(context.root);
  await writableVersion(context, disk);
  if (!mayRunChecks(context.repository))
    throw new Refusal(
      "a merge, rebase, cherry-pick or revert is under way",
      "Finish or abort it first: see git status.",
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
  const { after } = await setOnDisk(
    context,
    disk,
    Number(id),
    { status, reason: data.reason as string | undefined },
    status === "Done",
  );
  const [old, now] = [disk.ledger.file, after.ledger.file];
  // The layout comes back too, unless someone has edited the ledger meanwhile.
  const oldText = (file: Source | undefined) =>
    file?.text === now.document.source.text ? old.document.source.bytes : undefined;
  if (isDeepStrictEqual(dataOf(old), dataOf(now)))
    await whileLocked(context, () => updateFile(context, old.path, oldText));
  repository.objects.close();
}

/** The remedies that the rules give for a commit, as they read for this command. */
function inOwnWords(finding: Finding, id: number): Finding {
  const fixes = {
    [evidence.id]: `Add what you ran and saw: dtask-lint done ${id} --evidence "L1 (opened the page, and the form shows)"\nDone needs L1 (seen at run time), L2 (call chain traced) or L3 (automated assertion). With less, add --review.`,
    [noWork.id]: `Stage the task's files with git add, or take every change: dtask-lint done ${id} --all`,
  };
  return { ...finding, fix: fixes[finding.rule] ?? finding.fix };
}

/** Stages the task with this status, and judges the commit that would result. */
async function draftCommit(
  context: GitContext,
  disk: LedgerVersion,
  item: CheckedTask,
  request: DoneRequest,
  status: Status,
) {
  const reason = status === item.task.status ? (item.task.data.reason as string | undefined) : undefined;
  const fields = { status, reason };
  const task = { ...item.task, status, data: { ...item.task.data, ...fields } };
  if (!isUntracked(context, disk)) await stageTask(context, disk, task);
  else await setOnDisk(context, disk, request.id, fields);
  const tag = disk.ledgers.length > 1 ? tagOf(disk.ledger, disk.ledgers) : undefined;
  const message = readMessage(completionMessage(task, item, { ...request, tag }, context.config));
  const pending = await pendingCommit(context.repository, { message });
  const verdict = await judge(pending.context, pending.change, { isInHook: true, runsChecks: true });
  const { claim } = message;
  const text = claim
    ? withAdditions(message, claim, additionsFor(message, claim, task, verdict.commit?.workFiles ?? []))
    : message.text;
  const errors = findingsOf(verdict).filter(({ severity }) => severity === "error");
  const approval = approverIn(message) === undefined ? errors.find(({ rule }) => rule === large.id) : undefined;
  return { fields, text, errors, approval, content: contentOf(pending) };
}

/** Runs a task's checks, sets it Done and commits it. Whatever fails, the ledger and the index stay as they were. */
export async function finishTask(
  context: GitContext,
  disk: LedgerVersion,
  request: DoneRequest,
  say: (lines: Piece[][]) => void,
): Promise<Answer> {
  const { repository } = context;
  const { id } = request;
  const task = await taskToFinish(context, disk, id);
  const head = await committedVersion(context, disk);
  // The commit is judged by its parent's config.
  const config = head?.own?.config ?? context.config;
  const item = { list: disk.ledger, task, ...(await checksOf(disk.snapshot, config, disk.ledger, task)) };
  const refusal = (findings: Finding[], fix = "") =>
    new Refusal(`Task#${id} is not finished; nothing was changed`, fix, findings);

  const commitAndUpdateIndex = async (interrupt: AbortSignal) => {
    let isEdited = isUntracked(context, disk);
    const newCommit = () => {
      const commit = askGit(context.root, ["rev-parse", "--quiet", "--verify", "HEAD"]);
      return commit === head?.commit ? undefined : commit;
    };
    const made = await withIndexCopy(repository, async () => {
      try {
        stageWork(context, disk, task, item, request.all);
        let draft = await draftCommit(context, disk, item, request, request.review ? "InReview" : "Done");
        const { approval } = draft;
        if (approval) draft = await draftCommit(context, disk, item, request, "InReview");
        if (draft.errors.length > 0) throw refusal(draft.errors.map((each) => inOwnWords(each, id)));
        if (draft.content.changes.length === 0 && task.status === "InReview" && draft.fields.status === "InReview")
          throw new Refusal(approval?.message ?? `Task#${id} is InReview already`, afterReview(id));

        const { runs } = await runUnlessPassed(repository, item.checks, {
          timeout: config.verifyTimeout,
          isBookkeeping: bookkeepingTest(config, [disk]),
          committed: draft.content,
        });
        if (!runs.every(hasPassed)) throw refusal(failures([item], runs, config));
        say(passLines(runs).map((line) => [line]));
        if (newCommit()) throw refusal([], "Another commit was made meanwhile. Run the command again.");
        interrupt.throwIfAborted();
        isEdited = true;
        await setOnDisk(context, disk, id, draft.fields);
        const staged = stagedFiles(repository).map(({ path }) => path);
        await runCommit(repository, draft.text, interrupt);
        const commit = newCommit();
        if (!commit) throw refusal([], "git commit failed, as it says above.");
        isEdited = false;
        return { commit, staged, approval, status: draft.fields.status };
      } finally {
        if (isEdited) await putBack(context, disk, task);
      }
    });
    // The hooks may have changed or added files.
    const files = changesBetween(repository, made.commit).map(({ path }) => path);
    gitOnPaths(repository, ["reset", "--quiet"], [...new Set([...made.staged, ...files])]);
    return { ...made, files };
  };
  const { commit, status, approval, files } = await interruptible(commitAndUpdateIndex);

  const leftOut = uncommittedPaths(repository);
  const lines: Piece[][] = [
    [["bold", `Task#${id}`], " is ", inColourOf(status), ` in commit ${shortId(commit)}: ${shown(task.title ?? "")}`],
  ];
  if (approval) lines.push([`It stops at InReview: ${approval.message.replace(/,? and is Done without.*/, "")}.`]);
  if (status === "InReview") lines.push([afterReview(id)]);
  if (leftOut.length > 0) lines.push([["yellow", "Left out: "], `changes to ${listed(leftOut)}`]);
  return { lines, data: { id, status, commit, files, leftOut } };
}

const afterReview = (id: number) =>
  `Ask a person to review it. Once they agree: dtask-lint done ${id} -m "Approved-by: <their name>"`;
