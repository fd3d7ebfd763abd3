import { listed, quoted, shown } from "../base/text.js";
import { groupBy, memoized } from "../base/values.js";
import { withAsciiMarks } from "../message/line.js";
import { placeIn } from "../message/read.js";
import { type TaskList, taskName } from "../model/task-list.js";
import { checkpoint, completion, working } from "./examples.js";
import { fits, showFit } from "./fitting.js";
import type { CommitFacts, CommitRule } from "./rule.js";

const FORMS = ["[Task#N] <title> - completed", "[Task#N] <title> - checkpoint", "[Task#N] <title> - follow-up"];

/** A commit that neither names a task nor is bookkeeping. */
export function isUntagged({ message, files, workFiles }: CommitFacts): boolean {
  if (message.claim || message.parts.length > 0 || message.isFixup) return false;
  const isBookkeeping = files === undefined || (files.length > 0 && workFiles.length === 0);
  return !(isBookkeeping && (message.isTagged || message.listsTagged));
}

/** A header that starts as one of ours, and does not end as one. */
function isMalformed({ message: { claim }, isSquash }: CommitFacts): boolean {
  return claim !== undefined && !claim.kind && claim.tasks.length <= 1 && !isSquash;
}

function headersToOffer(commit: CommitFacts): string {
  const { files, workFiles, finished, message } = commit;
  const offers = fits(commit).map((fit) => showFit(commit, fit));
  if (files?.length && workFiles.length === 0 && finished.length === 0) {
    offers.push(`[Plan] ${shown(message.claim?.title ?? message.subject) || "<subject>"}`);
  }
  const lines = [offers.length > 0 ? "Use a header that fits this commit:" : "Use one of these headers:"];
  lines.push(...(offers.length > 0 ? offers : FORMS).map((header) => `  ${header}`));
  if (workFiles.length > 0 && finished.length === 0)
    lines.push("dtask-lint status lists the tasks. Work that has no task needs one first: dtask-lint add");
  return lines.join("\n");
}

function whatIsWrong({ message, files, workFiles }: CommitFacts): string {
  if (message.claim?.tasks.length === 0) return "the task tag holds no task id";
  if (message.claim)
    return 'the header is not "[Task#N] title" followed by "- completed", "- checkpoint" or "- follow-up"';
  if (!message.isTagged) return message.subject === "" ? "the message is empty" : "the header names no task";
  const changes = files?.length ? `also changes ${listed(workFiles, 3)}` : "changes no file";
  return `the header names no task, and the commit is not bookkeeping: it ${changes}`;
}

export const header: CommitRule = {
  id: "message/header",
  isForm: true,
  level: "error",
  readsMessageAlone: true,
  finds: "A header that has none of the known forms. The config's untagged key decides for commits without a task.",
  why: "The header ties a commit to its task, and says what became of the task.",
  example: { before: working, wrong: { ...checkpoint, message: "Work on the form" }, right: checkpoint },
  *check(commit) {
    const { message, config, commitlint } = commit;
    const place = placeIn(message, message.header);
    if (isMalformed(commit) || (isUntagged(commit) && config.untagged === "reject")) {
      yield { message: whatIsWrong(commit), fix: headersToOffer(commit), place };
    }
    for (const { message: text, isWarning } of commitlint ?? []) {
      const fix = "Follow the repository's commitlint config, or name a task.";
      yield { message: `commitlint: ${shown(text, 300)}`, fix, severity: isWarning ? "warning" : undefined, place };
    }
  },
};

export const oneTask: CommitRule = {
  id: "message/one-task",
  level: "error",
  skipsSquash: true,
  readsMessageAlone: true,
  finds: "A header that names several tasks.",
  why: "A commit of one task can be reviewed and reverted by itself.",
  example: {
    before: working,
    wrong: { ...checkpoint, message: "[Task#1,2] Add login and logout - checkpoint" },
    right: checkpoint,
  },
  *check({ message, allClaims: claims }) {
    const tasks = message.claim?.tasks ?? [];
    if (tasks.length < 2 || claims.some(({ source }) => source === "header")) return;
    const fix = "Make one commit for each task, each with that task's files and status change.";
    yield {
      message: `the header names ${listed(tasks.map((id) => `Task#${id}`))}`,
      fix,
      place: placeIn(message, message.header),
    };
  },
};

export const unknownTask: CommitRule = {
  id: "message/unknown-task",
  level: "error",
  finds:
    "A header or Task: line that names a task which does not exist, or does not tell which ledger is meant. A warning for a backport made with cherry-pick -x.",
  why: "The commit would point at nothing, or at whichever task gets that id later.",
  example: {
    before: working,
    wrong: { ...checkpoint, message: "[Task#9] Add login form - checkpoint" },
    right: checkpoint,
  },
  *check({ message, allClaims, ledgers, tagFor }) {
    const severity = /^\(cherry picked from commit \w+\)/m.test(message.text) ? "warning" : undefined;
    for (const { id, list, line, title, source } of allClaims) {
      const common = { task: id, place: placeIn(message, line) };
      if (!list && ledgers.length > 1) {
        const tags = listed(ledgers.map((ledger) => `[${tagFor(ledger)}]`));
        const titled = ledgers.find(({ byId }) => sameTitle(title, byId.get(id)?.title));
        const example = `[${tagFor(titled ?? ledgers.find(({ byId }) => byId.has(id)) ?? (ledgers[0] as TaskList))}]`;
        const form = source === "header" ? `${example} [Task#${id}] …` : `Task: ${example} ${id} …`;
        const fix = `Put its folder in front, as one of ${tags}: ${shown(form, 200)}`;
        yield {
          ...common,
          message: `there are several ledgers, and the commit does not tell which has Task#${shown(id)}`,
          fix,
        };
      }
      if (!list?.isWhole || list.hasUnreadableId || list.byId.has(id)) continue;
      const namesake = byTitle(list).get(comparable(title))?.[0];
      const add = list.format.isLedger ? ", or add the task (dtask-lint add) and stage the ledger" : "";
      const fix = namesake ? `The task with this title is Task#${namesake.id}.` : `Correct the id${add}.`;
      yield { ...common, message: `${taskName(list.format, id)} is not in ${shown(list.path, 200)}`, fix, severity };
    }
  },
};

const comparable = (title: string) => withAsciiMarks(title).normalize().toLowerCase().replace(/\s+/g, "");

const byTitle = memoized(({ tasks }: TaskList) => groupBy(tasks, ({ title }) => title && comparable(title)));

export function sameTitle(written: string, title: string | undefined): boolean {
  return title !== undefined && (written === title || comparable(written) === comparable(title));
}

export const title: CommitRule = {
  id: "message/title",
  level: "warn",
  strict: true,
  finds: "A completed or ahead header whose title is not the task's; any header with another task's title.",
  why: "A title that differs often means a wrong id.",
  example: {
    before: working,
    wrong: { ...completion(), message: "[Task#1] Add logout - completed\n\nEvidence: L3 (npm test)" },
    right: completion(),
  },
  *check({ message, claims }) {
    for (const { id, list, task, title: written, line, kind, source } of claims) {
      if (source !== "header" || task?.title === undefined || sameTitle(written, task.title)) continue;
      const hasOwnSubject = kind === "checkpoint" || kind === "follow-up";
      if (hasOwnSubject && !list?.tasks.some((other) => !other.archived && other.title === written)) continue;
      const fix = `Write the ledger's title: ${shown(task.title, 200)}`;
      yield {
        task: id,
        message: `${quoted(written)} is not the title of Task#${id}`,
        fix,
        place: placeIn(message, line),
      };
    }
  },
};

export const fixup: CommitRule = {
  id: "message/fixup",
  level: "error",
  finds: "A fixup!, squash! or amend! commit in a push or a range. At commit time they pass.",
  why: "Such a commit was meant to be folded into another before anyone else sees it.",
  example: {
    before: working,
    wrong: { ...checkpoint, message: "fixup! [Task#1] Add login form - checkpoint" },
    right: checkpoint,
  },
  *check({ message, isPending }) {
    if (!message.isFixup || isPending) return;
    const fix = "Fold it in: git rebase -i --autosquash <the branch that this one is for, such as origin/main>";
    yield { message: "this commit was meant to be folded into another", fix, place: placeIn(message, message.header) };
  },
};
