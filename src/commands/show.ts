import type { Answer, Piece } from "../base/answer.js";
import { Refusal } from "../base/errors.js";
import { listed, quoted, shown } from "../base/text.js";
import type { Context } from "../facts/context.js";
import type { Version } from "../facts/version.js";
import { type Commit, shortId } from "../git/commits.js";
import { isProven } from "../message/evidence.js";
import { fieldsNamed, type MessageField } from "../message/fields.js";
import { readMessage } from "../message/read.js";
import { statusWord } from "../model/task.js";
import { jsonId, type TaskList } from "../model/task-list.js";
import { dependentsOf, type TaskVersion, taskVersions } from "./committed.js";
import { inColourOf, oneLine } from "./layout.js";
import { commitsOfTask } from "./task-commits.js";
import { changesSince, requirementLines, section, titleOf } from "./task-text.js";

const MOST_ROWS = 50;

function findTask(lists: readonly TaskList[], preferred: TaskList | undefined, typed: string) {
  const id = typed
    .trim()
    .replace(/^(?:task ?#|#|task (?=\d))/i, "")
    .toLowerCase();
  const holders = lists.flatMap((list) =>
    list.tasks.filter((task) => task.id.toLowerCase() === id).map((task) => ({ list, task })),
  );
  const own = holders.filter(({ list }) => list === preferred);
  const [found, ...others] = own.length > 0 ? own : holders;
  if (!found) throw new Refusal(`there is no task ${quoted(typed)}`, "dtask-lint status lists the open tasks.");
  if (others.length === 0) return found;
  if (others.every(({ list }) => list === found.list))
    throw new Refusal(`the id ${quoted(typed)} stands twice`, "Run dtask-lint, and mend what it reports.");
  const names = listed([...new Set(holders.map(({ list }) => list.key))]);
  throw new Refusal(
    `several lists have a task ${quoted(typed)}: ${names}`,
    `Name one: dtask-lint show ${shown(id)} <name>`,
  );
}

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

/** All that a reviewer needs of one task. `lists` are those of one format, and `preferred` is searched first. */
export async function showTask(
  context: Context,
  { version, lists, list: preferred }: { version: Version; lists: readonly TaskList[]; list?: TaskList },
  typed: string,
): Promise<Answer> {
  const { list, task } = findTask(lists, preferred, typed);
  const { format } = list;
  const isPastConfirmation = (all: TaskVersion[]) =>
    all.at(-1)?.task.status === "InDraft" && confirmedVersion(all) !== undefined;
  const versions = (await taskVersions(context, version, list, [task], isPastConfirmation)).get(task) ?? [];
  const confirmed = confirmedVersion(versions);
  const changes = confirmed ? changesSince(confirmed.task, task) : [];

  const named = await commitsOfTask(context.repository, lists, list, task.id);
  const all = named.reverse().map((commit) => describeCommit(commit, commit.claim.kind, commit.claim.fields));
  // In most formats no message names the task, so the files tell which commit finished it.
  const finishing = versions[versions.findIndex((each) => each.task.status !== "Done") - 1]?.commit;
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
  const lastOpen = versions.find((each) => each.task.status !== "Done")?.dependents;
  const dependents = [...new Set([...dependentsOf(list, task), ...((task.status === "Done" && lastOpen) || [])])];
  const since =
    confirmed &&
    `since it was ${format.traits.includes("method") ? "confirmed" : "first committed"} (${shortId(confirmed.commit.id)})`;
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
    section("Ticks", task.criteria?.map(({ text, isMet }) => `[${isMet ? "x" : " "}] ${oneLine(text)}`) ?? []),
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
