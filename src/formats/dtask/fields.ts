export const CATEGORIES = ["functional", "ui", "bugfix", "refactor", "infra"] as const;
export type Category = (typeof CATEGORIES)[number];

export const FIELDS = [
  "id",
  "title",
  "description",
  "acceptance",
  "steps",
  "category",
  "status",
  "blocked_by",
  "files_modified",
  "verify",
] as const;
export type Field = (typeof FIELDS)[number];

/** The categories whose tasks change what the product does, so that a test can tell. */
export const CHANGES_BEHAVIOUR: readonly unknown[] = ["functional", "ui", "bugfix"];

/** The key of the task list, where that is not the whole file. */
export const LIST_KEY = "tasks";
