import type { FormatInfo } from "../adapter.js";
import { TOOL_CONVENTIONS } from "../conventions.js";
import { locatedIn } from "../locations.js";

/** The folders inside the backlog's own that hold tasks. */
export const TASK_FOLDERS = ["tasks", "completed", "drafts", "archive/tasks", "archive/drafts"];

export const BACKLOG = {
  ...TOOL_CONVENTIONS,
  ...locatedIn(["backlog", ".backlog"], new RegExp(`^(?:${TASK_FOLDERS.join("|")})/.*\\.md$`, "s")),
  name: "backlog",
  isLasting: true,
  fileName: /^[a-z]+-\d[\d.]* - .*\.md$/i,
} satisfies FormatInfo;
