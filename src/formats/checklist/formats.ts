// Spec Kit, OpenSpec and Kiro keep one tasks.md in each folder of a feature.
import type { FormatInfo } from "../adapter.js";
import { isNewPlan, TOOL_CONVENTIONS } from "../conventions.js";
import { locatedIn } from "../locations.js";

export const FILE_NAME = "tasks.md";

/** What tells one checklist format from another. */
export interface Dialect {
  /** The folders that hold one folder for each feature. */
  homes: readonly string[];
  /** The folder in a home that finished features move to. */
  archive?: string;
  /** The id at the start of a task's text, as group 1. */
  id: RegExp;
  /** Present if a box without an id is no task: the words for a file that has only such boxes. */
  withoutIds?: string;
  /** Its tool counts the boxes in code blocks too. */
  readsCode?: true;
}

export type Checklist = ReturnType<typeof checklistFormat>;

/** `1.`, `1.2` or `1.2a`. A bare number is the start of a sentence, as in "3 retries at most". */
const NUMBER = /^(\d+(?:\.\d+)+[a-z]?(?:\.\d+)*|\d+[a-z]?(?=[.)]))[.):]?(?=\s|$)/;

function checklistFormat(name: string, dialect: Dialect, own: Partial<FormatInfo> = {}) {
  const archive = dialect.archive ? `(?:${dialect.archive}/|(?!${dialect.archive}/))` : "";
  return {
    ...TOOL_CONVENTIONS,
    ...locatedIn(dialect.homes, new RegExp(`^${archive}[^/]+/tasks\\.md$`)),
    isChecklist: true,
    name,
    blockersKey: "depends on",
    fileName: /^tasks\.md$/,
    dialect,
    ...own,
  };
}

export const SPECKIT = checklistFormat("speckit", {
  homes: ["specs", ".specify/specs"],
  // Not the range "T001-T005" of a summary.
  id: /^\[?(T\d+[a-zA-Z\d.-]{0,12}?)\]?[.:]?(?=\s|$)(?<!-T\d{1,6}[.:]?)/,
  withoutIds: 'no task such as "- [ ] T001 …"',
});

export const OPENSPEC = checklistFormat(
  "openspec",
  { homes: ["openspec/changes"], archive: "archive", id: NUMBER, readsCode: true },
  // Archives get pruned.
  { continues: (before, after) => after !== undefined || !before.tasks.some(({ archived }) => archived) },
);

export const KIRO = checklistFormat(
  "kiro",
  { homes: [".kiro/specs"], id: NUMBER },
  // Plans get replaced, and unticking is the way to redo a task.
  {
    levels: { ...TOOL_CONVENTIONS.levels, "change/reopened": "off" },
    continues: (before, after) => !after || !isNewPlan(before, after),
  },
);
