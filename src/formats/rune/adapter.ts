// Each change is a list. The config is one too, with no tasks, so that its problems are judged like theirs.

import { below, nameOf } from "../../base/paths.js";
import { counted, quoted, shown } from "../../base/text.js";
import { exists } from "../../snapshot/snapshot.js";
import type { Adapter } from "../adapter.js";
import { listName } from "../list-names.js";
import { listTitles } from "../steps.js";
import { changeList, changePaths, isArchived, openItems, readChange } from "./change.js";
import { commands } from "./commands.js";
import { isTracked, readRuneConfig } from "./config.js";
import { inRune } from "./format.js";
import * as rules from "./rules.js";

export const adapter: Adapter = {
  ...commands,

  async find(input) {
    const { setting, changed = [] } = input;
    const config = inRune(setting, "config.yaml");
    const isAll = input.changed?.includes(config) ?? true;
    if (!(await isTracked(input))) return isAll ? [config] : [];
    const touched = changed.flatMap((path) => below(inRune(setting, "changes"), path)?.match(/^[^/]+(?=\/)/) ?? []);
    return [
      ...(isAll ? [config, ...(await changePaths(input))] : []),
      ...(await changePaths(input, touched)),
      // A change that is gone may have moved to the archive.
      ...changed.filter((path) => isArchived(path) && nameOf(path) === "task.md"),
    ];
  },

  async read(input, path) {
    if (nameOf(path) === "config.yaml") {
      const config = await readRuneConfig(input.snapshot, path);
      if (config?.note) return { note: config.note };
      const problems = config?.problems.map((problem) => ({ ...problem, rule: rules.config }));
      return problems && [changeList(path, problems, problems.length === 0)];
    }
    if (nameOf(path) !== "task.md") return [];
    if (await isTracked(input)) return readChange(input.snapshot, path, !(input.changed && isArchived(path)));
    if (input.changed) return readChange(input.snapshot, path, false);
    return { note: `${shown(path, 200)} is not read, as the Rune config does not set metadata.tracked` };
  },

  *compare(before, after) {
    if (isArchived(before.path) || (after && !isArchived(after.path))) return;
    const last = after ?? before;
    const open = openItems(last);
    const [first] = open;
    if (!first) return;
    const items = `${counted(open.length, "open item")}: ${listTitles(open.map(({ title }) => title))}`;
    yield {
      rule: rules.archiveUnfinished,
      message: `the change ${quoted(listName(before))} is ${after ? "archived" : "removed"} with ${items}`,
      fix: "Finish and tick them first, or carry them over to another change.",
      place: () => last.locate(first, []),
    };
  },

  async hasTraces(input) {
    const has = (name: string) => exists(input.snapshot, inRune(input.setting, name));
    return !(await has("config.yaml")) && ((await has("changes")) || has("archive"));
  },
};
