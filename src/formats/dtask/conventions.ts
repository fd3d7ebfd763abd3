import type { Conventions } from "../../model/task-list.js";

export const DTASK: Conventions = {
  name: "dtask",
  isLedger: true,
  protects: "all",
  pairsBy: "id",
  idPrefix: "Task#",
  blockersKey: "blocked_by",
  weighEdit(field, before, after) {
    // An archive may keep a summary of a task.
    const isSummarised = [before, after].some((task) => task.archived && task.requirement[field] === undefined);
    // What is finished must be there to be checked, so the summary comes later.
    if (isSummarised && after.status === "Done" && before.status !== "Done" && !before.archived) {
      if (field === "verify") return undefined;
      if (field === "acceptance") return "warning";
    }
    const isFirstCheck = field === "verify" && before.requirement.verify == null;
    return isSummarised || isFirstCheck || (field === "files_modified" && before.status !== "Done")
      ? "free"
      : undefined;
  },
};
