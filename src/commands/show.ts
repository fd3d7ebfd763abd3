import { type Answer, capped, moreLine, type Piece, paragraphs } from "../base/answer.js";
import { shown } from "../base/text.js";
import { checksOf } from "../facts/checks.js";
import { type Commit, shortId } from "../git/commits.js";
import { isProven } from "../message/evidence.js";
import { fieldsNamed, type MessageField } from "../message/fields.js";
import { readMessage } from "../message/read.js";
import type { Task } from "../model/task.js";
import { jsonId, type TaskList } from "../model/task-list.js";
import { dependentsOf, MOST_VERSIONS, type TaskVersion, taskVersions } from "./committed.js";
import type { Selection } from "./find-lists.js";
import { type FoundTask, findTask } from "./find-task.js";
import { labelled, section, shownLine, withStatus } from "./layout.js";
import { commitsOfTask } from "./task-commits.js";
import { changesSince, requirementLines, titleOf } from "./task-text.js";

const MOST_ROWS = 50;

/** The version with which the task was last confirmed, or else first committed, in a format that has no drafts. */
function confirmedVersion(versions: readonly TaskVersion[]): TaskVersion | undefined {
  const isDraft = ({ task }: TaskVersion) => task.status === "InDraft";
  const newest = versions.findIndex((each) => !isDraft(each));
  const draftBefore = versions.findIndex((each, index) => index > newest && isDraft(each));
  return newest < 0 ? undefined : versions.at(draftBefore < 0 ? -1 : draftBefore - 1);
}

/** Anyone can type the hook's line, but without a check it cannot be true. */
function describeCommit(commit: Commit, kind: string, fields: readonly MessageField[], hasCheck: boolean) {
  const { id, author, authorTime, message } = commit;
  const evidence = fieldsNamed(fields, "evidence").map(({ value }) => value);
  const [date, { subject }] = [new Date(authorTime * 1000).toISOString(), readMessage(message)];
  return { commit: id, date, author, subject, kind, evidence, proven: hasCheck && evidence.some(isProven) };
}

type ShownCommit = ReturnType<typeof describeCommit>;

/** Only the method asks for evidence, so in other formats nothing is said of its absence. */
function commitRows(list: TaskList, commits: readonly ShownCommit[]): Piece[][] {
  const rowsOf = ({ commit, date, author, subject, kind, evidence, proven }: ShownCommit): Piece[][] => {
    const verdict: Piece = proven
      ? ["green", "Proven: the hook ran its check"]
      : ["yellow", evidence.length > 0 ? "Stated: no check was run" : "No evidence"];
    return [
      [["cyan", shortId(commit)], ` ${date.slice(0, 10)} ${shown(author, 30)}: ${shown(subject, 200)}`],
      ...evidence.map((value) => [`        Evidence: ${shownLine(value)}`]),
      ...(kind === "completed" && (evidence.length > 0 || list.format.isLedger) ? [["        ", verdict]] : []),
    ];
  };
  return [...moreLine(commits.length - MOST_ROWS, "", "before these"), ...commits.slice(-MOST_ROWS).flatMap(rowsOf)];
}

function taskRows(list: TaskList, ids: readonly string[]): Piece[][] {
  return capped(ids, MOST_ROWS, (id) => {
    const task = list.byId.get(id);
    return task ? withStatus(titleOf(list.format, task), task) : [`${shown(id)} (unknown)`];
  });
}

/** What the earlier versions of its list tell of a task. */
async function pastOf({ context, version }: Selection, { list, parts, task }: FoundTask) {
  const isPastConfirmation = (all: TaskVersion[]) =>
    all.at(-1)?.task.status === "InDraft" && confirmedVersion(all) !== undefined;
  const histories = await taskVersions(context, version, list, parts, isPastConfirmation);
  const changes = [...histories].flatMap(([part, own]) => {
    const earlier = confirmedVersion(own)?.task;
    return earlier ? changesSince(earlier, part) : [];
  });
  // Of several steps, the one that decides whether the whole is finished.
  const versions = histories.get((parts.find(({ status }) => status !== "Done") ?? parts.at(-1)) as Task) ?? [];
  const isCutOff = versions.length === MOST_VERSIONS;
  const lastOpen = versions.findIndex((each) => each.task.status !== "Done");
  const confirmed = confirmedVersion(versions);
  const event = list.format.isLedger ? "it was confirmed" : "it was first committed";
  const start = isCutOff && confirmed === versions.at(-1) ? "the oldest version that was read" : event;
  // Auto-clear has taken finished tasks out of the ledger's edges, and the history still has them.
  const cleared = versions.flatMap((each) => each.task.blockedBy.filter((id) => list.statusOf(id) === "Done"));
  const freed = (task.status === "Done" && versions[lastOpen]?.dependents) || [];
  return {
    changes,
    confirmedIn: confirmed?.commit.id ?? null,
    since: confirmed && `since ${start} (${shortId(confirmed.commit.id)})`,
    finishedIn: versions[lastOpen >= 0 || isCutOff ? lastOpen - 1 : versions.length - 1]?.commit,
    isUncommitted: task.status === "Done" && lastOpen === 0,
    blockers: [...new Set([...task.blockedBy, ...cleared])],
    dependents: [...new Set([...dependentsOf(list, task), ...freed])],
  };
}

/** All that a reviewer needs of one task. `name` is that of a list. */
export async function showTask(selection: Selection, typed: string, name?: string): Promise<Answer> {
  const found = await findTask(selection, typed, name);
  const { lists, list, task } = found;
  const { format } = list;
  const { changes, confirmedIn, since, finishedIn, isUncommitted, blockers, dependents } = await pastOf(
    selection,
    found,
  );

  const named = await commitsOfTask(selection.context.repository, lists, list, task.id);
  const { checks } = await checksOf(selection.version.snapshot, selection.context.config, list, task);
  const hasCheck = checks.length > 0;
  const all = named.reverse().map((commit) => describeCommit(commit, commit.claim.kind, commit.claim.fields, hasCheck));
  // In most formats no message names the task, so the files tell which commit finished it.
  if (finishedIn && !all.some(({ kind }) => kind === "completed"))
    all.push(describeCommit(finishedIn, "completed", readMessage(finishedIn.message).fields, hasCheck));
  const commits = all.filter(({ kind }) => kind !== "follow-up");
  const followUps = all.filter(({ kind }) => kind === "follow-up");

  const summaries = changes.map(({ summary }) => summary);
  const lines = paragraphs(
    [
      withStatus(["bold", titleOf(format, task)], task, isUncommitted ? ", not committed" : ""),
      [["dim", shown(list.path, 200) + (task.archived ? ", archived" : "")]],
      ...labelled("Reason", task.data.reason),
    ],
    requirementLines(task),
    [...section("Blockers", taskRows(list, blockers)), ...section("Dependents", taskRows(list, dependents))],
    section("Commits", commitRows(list, commits)),
    section("Follow-ups", commitRows(list, followUps)),
    since && changes.length === 0
      ? [[["dim", `Unchanged ${since}`]]]
      : section(`Changed ${since ?? ""}`.trim(), summaries),
  );
  const link = (id: string) => ({ id: jsonId(format, id), title: list.byId.get(id)?.title, status: list.statusOf(id) });
  const data = {
    id: jsonId(format, task.id),
    format: format.name,
    list: list.path,
    status: task.status,
    task: task.data,
    blockers: blockers.map(link),
    dependents: dependents.map(link),
    commits,
    followUps,
    proven: commits.findLast(({ kind }) => kind === "completed")?.proven ?? false,
    confirmedIn,
    changes,
  };
  return { lines, data };
}
