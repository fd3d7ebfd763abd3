import { listed, quoted } from "../base/text.js";
import { additionsFor, categoryOf } from "../message/complete.js";
import { fieldsNamed } from "../message/fields.js";
import { coverageOf, type FileEntry, fileEntries } from "../message/files.js";
import { withAsciiMarks } from "../message/line.js";
import { placeIn } from "../message/read.js";
import { completion, working } from "./examples.js";
import type { CommitRule } from "./rule.js";

const EVIDENCE = "Evidence: L3 (npm test)";

export const categoryRule: CommitRule = {
  id: "message/category",
  level: "error",
  finds: "A Category: that is not the task's.",
  why: "Reports count work by category, from the ledger and from the log. They must agree.",
  example: {
    before: working,
    wrong: completion(`Category: infra\n${EVIDENCE}`),
    right: completion(`Category: ui\n${EVIDENCE}`),
  },
  *check({ message, claims }) {
    for (const { id, task, fields } of claims) {
      const written = fieldsNamed(fields, "category");
      const category = categoryOf(task);
      const says = written.some(({ value }) => /[a-z]+/.exec(withAsciiMarks(value).toLowerCase())?.[0] === category);
      if (!written[0] || !category || says) continue;
      yield {
        task: id,
        message: `"Category:" says ${quoted(written[0].value)}, but Task#${id} is ${category}`,
        fix: `Write "Category: ${category}".`,
        place: placeIn(message, written[0]),
      };
    }
  },
};

function withoutMatches(entries: FileEntry[], paths: Iterable<string>): FileEntry[] {
  const coverage = coverageOf(entries);
  const unmatched = new Set(entries);
  for (const path of paths) {
    for (const entry of unmatched.size > 0 ? coverage.owners(path) : []) {
      unmatched.delete(entry);
      if (unmatched.size === 0) return [];
    }
  }
  return [...unmatched];
}

export const files: CommitRule = {
  id: "message/files",
  level: "error",
  skipsSquash: true,
  finds:
    "A Files: line that names paths, none of which the task's commits change. If they change some, it is a warning: a rebase or amend can cause that.",
  why: "The message describes work that is not there, often after a forgotten git add.",
  example: {
    before: working,
    wrong: completion(`Files: src/logout.ts\n${EVIDENCE}`),
    right: completion(`Files: src/login.ts\n${EVIDENCE}`),
  },
  *check({ message, claims, files: changed, workOn }) {
    for (const claim of claims) {
      const entries = fileEntries(claim);
      const notHere = changed ? withoutMatches(entries, changed) : [];
      if (!notHere.some(({ isPath }) => isPath)) continue;
      const work = workOn(claim);
      const unchanged = withoutMatches(notHere, work.lines.keys());
      const paths = unchanged.filter(({ isPath }) => isPath).map(({ pattern }) => pattern);
      if (paths.length === 0) continue;
      yield {
        task: claim.id,
        message: `"Files:" names ${listed(paths)}, which no commit of Task#${claim.id} changes`,
        fix: "Stage what is missing with git add, or take it out of the list. The hook adds the commit's files by itself.",
        severity: unchanged.length < entries.length || work.isPartial ? "warning" : undefined,
        place: placeIn(message, fieldsNamed(claim.fields, "files")[0] ?? claim.line),
      };
    }
  },
};

export const fields: CommitRule = {
  id: "message/fields",
  isAddedByHook: true,
  level: "warn",
  strict: true,
  skipsSquash: true,
  finds: "A message that lacks what the commit-msg hook would have added.",
  why: "The commit was made without the hook, so its other checks did not run either.",
  example: {
    before: working,
    wrong: completion(),
    right: completion(`Category: ui\nFiles: src/login.ts\n${EVIDENCE}\nStatus: Done`),
  },
  *check({ message, claims, workFiles, isMerge }) {
    for (const claim of claims.filter(({ source }) => source === "header" && !isMerge)) {
      const added = additionsFor(message, claim, claim.task, workFiles);
      const missing = [
        added.blankLine && "a blank line under the header",
        added.category && `"Category: ${added.category}"`,
        added.files.length > 0 && `${listed(added.files, 3)} in "Files:"`,
        added.status && `"Status: ${added.status}"`,
      ].filter(Boolean);
      if (missing.length === 0) continue;
      const fix = "The commit-msg hook adds these. Check that it runs: dtask-lint doctor";
      yield {
        task: claim.id,
        message: `the message lacks ${missing.join("; ")}`,
        fix,
        place: placeIn(message, claim.line),
      };
    }
  },
};
