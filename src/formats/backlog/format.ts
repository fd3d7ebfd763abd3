import { exists } from "../../snapshot/snapshot.js";
import type { Format } from "../adapter.js";
import { below } from "../paths.js";
import { TOOL_CONVENTIONS } from "../tool-lists.js";

/** Where in the backlog's folder a task can be. */
export const SHELVES = ["tasks", "completed", "drafts", "archive/tasks", "archive/drafts"] as const;

export const homesOf = (setting: string | undefined) => (setting === undefined ? ["backlog", ".backlog"] : [setting]);

export const BACKLOG: Omit<Format, "load"> = {
  ...TOOL_CONVENTIONS,
  name: "backlog",
  isLasting: true,
  rules: [],
  fileName: /^[a-z]+-\d[\d.]* - .*\.md$/i,
  usualFolder: "backlog",
  owns: (path, setting) =>
    path.endsWith(".md") &&
    homesOf(setting).some((home) => SHELVES.some((shelf) => below(home, path)?.startsWith(`${shelf}/`))),
  mayBeIn: async ({ snapshot, setting }) =>
    (await Promise.all(homesOf(setting).map((home) => exists(snapshot, home)))).includes(true),
};
