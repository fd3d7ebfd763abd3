import { type Piece, paragraphs, rows } from "../../base/answer.js";
import { Refusal } from "../../base/errors.js";
import { nameOf } from "../../base/paths.js";
import { counted, quoted, shown } from "../../base/text.js";
import type { Commands, FormatInput } from "../adapter.js";
import { listName } from "../list-names.js";
import { changeList, changePaths, openItems } from "./change.js";
import { configOf, isTracked } from "./config.js";
import { inRune } from "./format.js";

async function validConfig(input: FormatInput) {
  const config = await configOf(input);
  if (config?.note) throw new Refusal(config.note);
  if (config?.problems[0]) throw Refusal.of(config.problems[0]);
  return config;
}

const linesOf = (prompt: string | undefined): Piece[][] =>
  prompt
    ?.trimEnd()
    .split(/\r?\n/)
    .map((line) => [line]) ?? [];

export const commands: Commands = {
  async current(workspace, lists) {
    if ((await validConfig(workspace))?.isTracked ?? true)
      return lists.filter(({ path }) => nameOf(path) === "task.md");
    return (await changePaths(workspace)).map((path) => changeList(path));
  },

  async status({ lines, data }, { workspace, lists }) {
    const tracked = await isTracked(workspace);
    const changes = lists.map((list) => {
      const total = list.tasks.length;
      const counts = tracked ? { done: total - openItems(list).length, total } : {};
      return { name: listName(list), ...counts, fault: list.problems[0]?.message };
    });
    const note = tracked ? [] : [["The Rune config does not track tasks."]];
    return { lines: [...lines, ...note], data: { ...data, tracked, changes } };
  },

  async next({ lines, data }, { workspace, list, task }) {
    const config = await validConfig(workspace);
    if (config && config.build === undefined)
      throw new Refusal("the Rune config has no build stage", 'Add "build:" with a "prompt:" under "stages:".');
    if (config?.isTracked === false)
      return { lines: linesOf(config.build), data: { task: null, tracked: false, prompt: config.build } };
    if (!list)
      throw new Refusal(
        "there is no change to build",
        `Plan one in ${shown(inRune(workspace.setting, "changes"))}/<name>/task.md.`,
      );
    if (list.problems[0]) throw Refusal.of(list.problems[0]);
    const [change, open] = [listName(list), openItems(list).map(({ title }) => title)];
    const prompt = task ? config?.build : config?.archive;
    const own = { tracked: true, change, open, total: list.tasks.length, prompt };
    if (task) {
      const items = rows(open.map((title) => `[ ] ${title}`));
      return {
        lines: paragraphs(
          linesOf(prompt),
          [[["bold", `${open.length} of ${counted(own.total, "item")} open`]], ...items],
          lines,
        ),
        data: { ...data, ...own, task: { ...(data.task as object), id: change } },
      };
    }
    const done: Piece = ["green", `All items of ${quoted(change)} are done: the change can be archived.`];
    return { lines: paragraphs([[done]], linesOf(prompt)), data: { ...data, ...own } };
  },
};
