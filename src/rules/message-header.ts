import { listed, quoted, shown } from "../base/text.js";
import { taskNames } from "../formats/dtask/task.js";
import { plainText } from "../message/line.js";
import { placeIn } from "../message/read.js";
import { checkpoint, working } from "./examples.js";
import { fits, showFit } from "./fitting.js";
import type { CommitChange, CommitRule } from "./rule.js";

const FORMS = ["[Task#N] <title> - completed", "[Task#N] <title> - checkpoint", "[Task#N] <title> - follow-up"];

/** A commit that neither names a task nor is bookkeeping. */
export function isUntagged({ message, files, workFiles }: CommitChange): boolean {
  if (message.claim || message.parts.length > 0 || message.isFixup) return false;
  const isBookkeeping = files === undefined || (files.length > 0 && workFiles.length === 0);
  return !(isBookkeeping && (message.isTagged || message.listsTagged));
}

function headersToOffer(commit: CommitChange): string {
  const { files, workFiles, finished, message } = commit;
  const offers = fits(commit).map(showFit);
  if (files?.length && workFiles.length === 0 && finished.length === 0) {
    offers.push(`[Plan] ${shown(message.claim?.title ?? message.subject) || "<subject>"}`);
  }
  const lines = [offers.length > 0 ? "Use a header that fits this commit:" : "Use one of these headers:"];
  lines.push(...(offers.length > 0 ? offers : FORMS).map((header) => `  ${header}`));
  if (workFiles.length > 0 && finished.length === 0)
    lines.push("Work that has no task needs one first: dtask-lint add");
  return lines.join("\n");
}

function whatIsWrong({ message, files, workFiles }: CommitChange): string {
  if (message.claim?.tasks.length === 0) return "the task tag holds no task id";
  if (message.claim)
    return 'the header is not "[Task#N] title" followed by "- completed", "- checkpoint" or "- follow-up"';
  if (!message.isTagged) return message.subject === "" ? "the message is empty" : "the header names no task";
  const changes = files?.length ? `also changes ${listed(workFiles, 3)}` : "changes no file";
  return `the header names no task, and the commit is not bookkeeping: it ${changes}`;
}

export const header: CommitRule = {
  id: "message/header",
  level: "error",
  readsMessageAlone: true,
  finds: "A header that has none of the known forms. The config's untagged key decides for commits without a task.",
  why: "The header ties a commit to its task, and says what became of the task.",
  example: { before: working, wrong: { ...checkpoint, message: "Work on the form" }, right: checkpoint },
  *check(commit) {
    const { message, config, isSquash, commitlint } = commit;
    const place = placeIn(message, message.header);
    const isMalformed = message.claim && !message.claim.kind && message.claim.tasks.length <= 1 && !isSquash;
    if (isMalformed || (isUntagged(commit) && config.untagged === "reject")) {
      yield { message: whatIsWrong(commit), fix: headersToOffer(commit), place };
    }
    for (const { message: text, isWarning } of commitlint ?? []) {
      const fix = "Follow the repository's commitlint config, or name a task.";
      yield { message: `commitlint: ${shown(text, 300)}`, fix, isWarning, place };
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
  *check({ message, claims }) {
    const tasks = message.claim?.tasks ?? [];
    if (tasks.length < 2 || claims.length > 0) return;
    const fix = "Make one commit for each task, each with that task's files and status change.";
    yield { message: `the header names ${listed(taskNames(tasks))}`, fix, place: placeIn(message, message.header) };
  },
};

export const unknownTask: CommitRule = {
  id: "message/unknown-task",
  level: "error",
  finds: "A header that names a task which does not exist.",
  why: "The commit would point at nothing, or at whichever task gets that id later.",
  example: {
    before: working,
    wrong: { ...checkpoint, message: "[Task#9] Add login form - checkpoint" },
    right: checkpoint,
  },
  *check(commit) {
    const { ledger, message, claims } = commit;
    if (!ledger?.isWhole || ledger.hasTaskWithoutId) return;
    for (const { id, line, title } of claims) {
      if (ledger.byId.has(id)) continue;
      const namesake = ledger.tasks.find((task) => sameTitle(title, task.title));
      const fix = namesake
        ? `The task with this title is Task#${namesake.id}.`
        : "Correct the id, or add the task (dtask-lint add) and stage the ledger.";
      yield { task: id, message: `Task#${id} is not in ${shown(ledger.path)}`, fix, place: placeIn(message, line) };
    }
  },
};

const comparable = (title: string) => plainText(title).normalize().toLowerCase().replace(/\s+/g, "");

export function sameTitle(written: string, title: string | undefined): boolean {
  return title !== undefined && (written === title || comparable(written) === comparable(title));
}

export const title: CommitRule = {
  id: "message/title",
  level: "warn",
  strict: true,
  finds: "A title that is not the task's.",
  why: "A title that differs often means a wrong id.",
  example: {
    before: working,
    wrong: { ...checkpoint, message: "[Task#1] Add logout - checkpoint" },
    right: checkpoint,
  },
  *check({ message, claims }) {
    for (const { id, task, title: written, line } of claims) {
      if (task?.title === undefined || sameTitle(written, task.title)) continue;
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
  *check({ message }) {
    if (!message.isFixup) return;
    const fix = "Fold it in: git rebase -i --autosquash";
    yield { message: "this commit was meant to be folded into another", fix, place: placeIn(message, message.header) };
  },
};
