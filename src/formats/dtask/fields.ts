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
