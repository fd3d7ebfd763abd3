import { isAbsolute } from "../base/path-set.js";
import { quoted } from "../base/text.js";
import { FileClaims } from "../model/overlap.js";
import { taskName } from "../model/task-list.js";
import { ledger } from "./examples.js";
import { at, eachTask, type ListRule } from "./rule.js";

const hasExtension = (word: string) => /\.[a-z]\w{0,7}$/i.test(word);

function relativePathIn(step: string): string | undefined {
  const words = (step.match(/[\w.~:/\\@*$-]+/g) ?? []).map((word) => word.replace(/(?::\d{1,9}|[.:])$/, ""));
  return words.find((word, index) => {
    const before = words[index - 1] ?? "";
    // An absolute path with a space in it reads as two words.
    const continuesAbsolute = isAbsolute(before) && !hasExtension(before);
    return (
      /[/\\]/.test(word) && hasExtension(word) && !isAbsolute(word) && !/:\/\/|^\$/.test(word) && !continuesAbsolute
    );
  });
}

export const stepsPath: ListRule = {
  id: "task/steps-path",
  level: "off",
  strict: true,
  needs: "isLedger",
  skipsClosedTasks: true,
  finds: "A step that names a file by a relative path.",
  why: "An agent that starts in another folder edits the wrong file. It is off by default, as absolute paths fit one machine only.",
  example: {
    wrong: ledger({ steps: ["Edit src/login.ts"] }),
    right: ledger({ steps: ["Edit /srv/shop/src/login.ts"] }),
  },
  ...eachTask((task, format) =>
    (Array.isArray(task.data.steps) ? task.data.steps : []).flatMap((step, index) => {
      const path = typeof step === "string" ? relativePathIn(step) : undefined;
      if (path === undefined) return [];
      const message = `${taskName(format, task)}: step ${index + 1} names ${quoted(path)} by a relative path`;
      return { ...at(task, "steps", index), field: "steps", message, fix: "Write the absolute path." };
    }),
  ),
};

export const fileOverlap: ListRule = {
  id: "task/file-overlap",
  level: "warn",
  strict: true,
  needs: "isLedger",
  skipsClosedTasks: true,
  finds: "Two InProgress tasks that share a files_modified path.",
  why: "Two workers in one file overwrite each other's edits.",
  example: {
    wrong: ledger(
      { status: "InProgress", files_modified: ["src/"] },
      { status: "InProgress", files_modified: ["src/login.ts"] },
    ),
    right: ledger(
      { status: "InProgress", files_modified: ["src/"] },
      { status: "InSpec", files_modified: ["src/login.ts"] },
    ),
  },
  *check({ tasks, format }) {
    const inProgress = tasks.filter(({ status, archived }) => status === "InProgress" && !archived);
    if (inProgress.length < 2) return;
    const taken = new FileClaims();
    for (const task of inProgress) {
      const clash = taken.clashWith(task);
      taken.add(task);
      if (!clash) continue;
      yield {
        ...at(task, "files_modified", task.files.indexOf(clash.path)),
        message: `${taskName(format, task)} and ${taskName(format, clash.other)} are both InProgress on ${quoted(clash.path)}`,
        fix: "Set one back to InSpec until the other is finished.",
      };
    }
  },
};
