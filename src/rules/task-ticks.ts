// Where ticking a task is the only claim that it is finished, these rules look for what speaks against the tick.

import { pathIn } from "../base/paths.js";
import { listed, quoted, shown } from "../base/text.js";
import { groupBy } from "../base/values.js";
import { isOpen } from "../model/status.js";
import type { Task } from "../model/task.js";
import { taskName, taskNames } from "../model/task-list.js";
import type { Snapshot } from "../snapshot/snapshot.js";
import { fileToCreate } from "./files-to-create.js";
import { at, type ChangeRule } from "./rule.js";

const MOST_CRITERIA = 3;
const MOST_LEVELS = 20;
const PLAN = "openspec/changes/add-login/tasks.md";

const isLeftOpen = ({ status, isOptional }: Task) => isOpen(status) && !isOptional;
const plan = (text: string) => ({ files: { [PLAN]: text } });

export const openCriteria: ChangeRule = {
  id: "task/open-criteria",
  needs: "claimsByTick",
  level: "warn",
  readsNewLists: true,
  finds:
    "A task that is finished with an unticked criterion or an open sub-task; tasks that are archived while open. Optional tasks do not count.",
  why: "Whoever reads only the tick takes all of the work for done.",
  example: {
    before: plan("- [ ] 1. Add login\n"),
    wrong: plan("- [x] 1. Add login\n  - [ ] 1.1 Test it\n"),
    right: plan("- [x] 1. Add login\n  - [x] 1.1 Test it\n"),
  },
  *check({ format, finished, comparison }) {
    const openParts = groupBy(
      finished.length > 0 ? comparison.later.tasks.filter(isLeftOpen) : [],
      (task) => task.parent,
    );
    for (const task of finished) {
      const unmet = task.criteria?.filter(({ isMet }) => !isMet).map(({ text }) => `"${shown(text, 70)}"`) ?? [];
      const parts = openParts.get(task.id) ?? [];
      const left = [
        unmet.length > 0 && `unticked criteria: ${listed(unmet, MOST_CRITERIA)}`,
        parts.length > 0 && `open sub-tasks: ${listed(parts.map(({ id }) => id))}`,
      ].filter(Boolean);
      if (left.length === 0) continue;
      const fix = "Tick what is done. If something is not, leave the task open, or make a new task of it.";
      yield {
        ...at(task, "status"),
        message: `${taskName(format, task)} was finished with ${left.join("; and with ")}`,
        fix,
      };
    }
    const buried = comparison.changed
      .filter(({ before, after }) => after.archived && !before?.archived && isLeftOpen(after))
      .map(({ after }) => after);
    if (buried[0]) {
      const message = `${taskNames(format, buried)} went to the archive while still open`;
      yield { ...at(buried[0], "status"), message, fix: "Tick what is done, and carry the rest over to a new task." };
    }
  },
};

/** Those of these paths that no file's path ends in. A task often names a file from some inner folder. */
async function foundNowhere(snapshot: Snapshot, paths: readonly string[]): Promise<Set<string>> {
  const missing = new Set(paths);
  let folders = [""];
  for (let level = 0; level < MOST_LEVELS && missing.size > 0 && folders.length > 0; level++) {
    const listings = await Promise.all(
      folders.map(async (folder) => ({ folder, entries: await snapshot.list(folder) })),
    );
    folders = [];
    for (const { folder, entries } of listings) {
      for (const [name, { kind }] of entries) {
        const full = pathIn(folder, name);
        for (const path of missing) if (full === path || full.endsWith(`/${path}`)) missing.delete(path);
        if (kind === "folder" && name !== ".git" && name !== "node_modules") folders.push(full);
      }
    }
  }
  return missing;
}

export const missingFile: ChangeRule = {
  id: "task/missing-file",
  needs: "claimsByTick",
  level: "warn",
  readsNewLists: true,
  finds: "A ticked task that says to create a file, which is in no folder of the commit and which git does not ignore.",
  why: "Either the work was not done, or its file was left out of the commit.",
  example: {
    before: plan("- [ ] 1.1 Create src/login.ts\n"),
    wrong: plan("- [x] 1.1 Create src/login.ts\n"),
    right: { files: { [PLAN]: "- [x] 1.1 Create src/login.ts\n", "src/login.ts": "export {};\n" } },
  },
  async check({ format, finished, snapshot, isIgnored }) {
    const wanted = finished.flatMap((task) => {
      const path = fileToCreate(task.title ?? "");
      return path === undefined ? [] : { task, path };
    });
    const missing = await foundNowhere(
      snapshot,
      wanted.map(({ path }) => path),
    );
    return wanted
      .filter(({ path }) => missing.has(path) && !isIgnored(path))
      .map(({ task, path }) => ({
        ...at(task, "status"),
        message: `${taskName(format, task)} is finished and says to create ${quoted(path)}, but there is no such file`,
        fix: "Add the file to the commit, or leave the task open.",
      }));
  },
};
