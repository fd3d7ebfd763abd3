import type { Answer, Piece } from "../base/answer.js";
import { shown } from "../base/text.js";
import { type Commit, shortId } from "../git/commits.js";
import { isProven } from "../message/evidence.js";
import { fieldsNamed, type MessageField } from "../message/fields.js";
import { readMessage } from "../message/read.js";
import { statusWord, type Task } from "../model/task.js";
import { followsMethod, jsonId } from "../model/task-list.js";
import { dependentsOf, MOST_VERSIONS, type TaskVersion, taskVersions } from "./committed.js";
import type { Selection } from "./find-lists.js";
import { findTask } from "./find-task.js";
import { inColourOf, oneLine } from "./layout.js";
import { commitsOfTask } from "./task-commits.js";
import { changesSince, requirementLines, section, titleOf } from "./task-text.js";

const MOST_ROWS = 50;

/** The version with which the task was last confirmed, or else first committed, in a format that has no drafts. */
function confirmedVersion(versions: readonly TaskVersion[]): TaskVersion | undefined {
  const isDraft = ({ task }: TaskVersion) => task.status === "InDraft";
  const newest = versions.findIndex((each) => !isDraft(each));
  const draftBefore = versions.findIndex((each, index) => index > newest && isDraft(each));
  return newest < 0 ? undefined : versions.at(draftBefore < 0 ? -1 : draftBefore - 1);
}

function describeCommit({ id, author, authorTime, message }: Commit, kind: string, fields: readonly MessageField[]) {
  const evidence = fieldsNamed(fields, "evidence").map(({ value }) => value);
  const date = new Date(authorTime * 1000).toISOString();
  return {
    commit: id,
    date,
    author,
    subject: readMessage(message).subject,
    kind,
    evidence,
    proven: evidence.some(isProven),
  };
}

function commitRows(commits: readonly ReturnType<typeof describeCommit>[]): Piece[][] {
  const hidden = commits.length > MOST_ROWS ? [[`… and ${commits.length - MOST_ROWS} before these`]] : [];
  const rows = commits
    .slice(-MOST_ROWS)
    .flatMap(({ commit, date, author, subject, kind, evidence, proven }): Piece[][] => {
      const verdict: Piece = proven
        ? ["green", "Proven: the hook ran its check"]
        : ["yellow", evidence.length > 0 ? "Stated: no check was run" : "No evidence"];
      return [
        [["cyan", shortId(commit)], ` ${date.slice(0, 10)} ${shown(author, 30)}: ${shown(subject, 200)}`],
        ...evidence.map((value) => [`        Evidence: ${oneLine(value)}`]),
        ...(kind === "completed" ? [["        ", verdict]] : []),
      ];
    });
  return [...hidden, ...rows];
}

/** All that a reviewer needs of one task. `name` is that of a list. */
export async function showTask(selection: Selection, typed: string, name?: string): Promise<Answer> {
  const { context, version } = selection;
  const { lists, list, parts, task } = await findTask(selection, typed, name);
  const { format } = list;
  const isPastConfirmation = (all: TaskVersion[]) =>
    all.at(-1)?.task.status === "InDraft" && confirmedVersion(all) !== undefined;
  const histories = await taskVersions(context, version, list, parts, isPastConfirmation);
  // Of several steps, the one that decides whether the whole is finished.
  const versions = histories.get((parts.find(({ status }) => status !== "Done") ?? parts.at(-1)) as Task) ?? [];
  const confirmed = confirmedVersion(versions);
  const changes = [...histories].flatMap(([part, own]) => {
    const earlier = confirmedVersion(own)?.task;
    return earlier ? changesSince(earlier, part) : [];
  });

  const named = await commitsOfTask(context.repository, lists, list, task.id);
  const all = named.reverse().map((commit) => describeCommit(commit, commit.claim.kind, commit.claim.fields));
  // In most formats no message names the task, so the files tell which commit finished it.
  const isCutOff = versions.length === MOST_VERSIONS;
  const lastOpen = versions.findIndex((each) => each.task.status !== "Done");
  const finishing = versions[lastOpen >= 0 || isCutOff ? lastOpen - 1 : versions.length - 1]?.commit;
  if (finishing && !all.some(({ kind }) => kind === "completed"))
    all.push(describeCommit(finishing, "completed", readMessage(finishing.message).fields));
  const [commits, followUps] = [
    all.filter(({ kind }) => kind !== "follow-up"),
    all.filter(({ kind }) => kind === "follow-up"),
  ];

  const brief = (id: string) => ({
    id: jsonId(format, id),
    title: list.byId.get(id)?.title,
    status: list.statusOf(id),
  });
  const row = (id: string): Piece[] => {
    const other = list.byId.get(id);
    return other
      ? [titleOf(format, other), " (", inColourOf(other.status, shown(statusWord(other))), ")"]
      : [`${shown(id)} (unknown)`];
  };
  // Auto-clear has taken finished tasks out of the ledger's edges, and the history still has them.
  const blockers = [
    ...new Set([
      ...task.blockedBy,
      ...versions.flatMap((each) => each.task.blockedBy.filter((id) => list.statusOf(id) === "Done")),
    ]),
  ];
  const dependents = [
    ...new Set([...dependentsOf(list, task), ...((task.status === "Done" && versions[lastOpen]?.dependents) || [])]),
  ];
  const event = followsMethod(list) ? "it was confirmed" : "it was first committed";
  const start = isCutOff && confirmed === versions.at(-1) ? "the oldest version that was read" : event;
  const since = confirmed && `since ${start} (${shortId(confirmed.commit.id)})`;
  const isUncommitted = task.status === "Done" && versions[0] !== undefined && versions[0].task.status !== "Done";
  const blocks: Piece[][][] = [
    [
      [
        ["bold", titleOf(format, task)],
        " (",
        inColourOf(task.status, shown(statusWord(task))),
        isUncommitted ? ", not committed)" : ")",
      ],
      [["dim", shown(list.path, 200) + (task.archived ? ", archived" : "")]],
      ...(typeof task.data.reason === "string" ? [[["bold", "Reason: "], oneLine(task.data.reason)] as Piece[]] : []),
    ],
    requirementLines(task),
    [
      ...section("Blockers", blockers.slice(0, MOST_ROWS).map(row)),
      ...section("Dependents", dependents.slice(0, MOST_ROWS).map(row)),
    ],
    section("Commits", commitRows(commits)),
    section("Follow-ups", commitRows(followUps)),
    changes.length > 0
      ? section(
          `Changed ${since}`,
          changes.map(({ summary }) => summary),
        )
      : since
        ? [[["dim", `Unchanged ${since}`]]]
        : [],
  ];
  return {
    lines: blocks.filter((block) => block.length > 0).flatMap((block, index) => (index > 0 ? [[], ...block] : block)),
    data: {
      id: jsonId(format, task.id),
      format: format.name,
      list: list.path,
      status: task.status,
      task: task.data,
      blockers: blockers.map(brief),
      dependents: dependents.map(brief),
      commits,
      followUps,
      proven: commits.findLast(({ kind }) => kind === "completed")?.proven ?? false,
      confirmedIn: confirmed?.commit.id ?? null,
      changes,
    },
  };
}
