// Each change is a list. The config is one too, with no tasks, so that its problems are judged like theirs.
import { type Piece, rows } from "../../base/answer.js";
import { Refusal } from "../../base/errors.js";
import type { Problem, RuleInfo } from "../../base/rule.js";
import { encodingProblem, type Source } from "../../base/source.js";
import { counted, quoted, shown } from "../../base/text.js";
import type { Task } from "../../model/task.js";
import { TaskList } from "../../model/task-list.js";
import { exists, folderOf, nameOf } from "../../snapshot/snapshot.js";
import type { Adapter, FormatInput } from "../adapter.js";
import { atTop, cachedReader, foldersIn, holdsFiles } from "../files.js";
import { below } from "../paths.js";
import { atStep, listTitles, type Step, stepsIn, stepTasks } from "../steps.js";
import { configOf, readConfig } from "./config.js";
import { inRune, RUNE } from "./format.js";
import * as rules from "./rules.js";

const changeName = ({ path }: { path: string }) => nameOf(folderOf(path));
const isChangeName = (name: string) => name !== "archive" && !name.startsWith(".");
const openItems = ({ tasks }: TaskList) => tasks.filter(({ status }) => status !== "Done");
const isTracked = async (input: FormatInput) => (await configOf(input))?.isTracked ?? true;
const changeNames = async ({ snapshot, setting }: FormatInput) =>
  (await foldersIn(snapshot, inRune(setting, "changes"))).filter(isChangeName);

function listOf(path: string, steps: Step[], rule: RuleInfo, problems: Problem[], more: Partial<TaskList> = {}) {
  const archived = nameOf(folderOf(folderOf(path))) === "archive";
  // Only a tick finishes an item, so one with a mark such as [~] is open.
  const tasks = stepTasks(steps, ({ mark }, index) => {
    return { id: String(index + 1), status: mark.trim() === "x" ? "Done" : "InSpec", archived };
  });
  return new TaskList({ format: RUNE, path, ...tasks, problems: problems.map((each) => ({ ...each, rule })), ...more });
}

const readSteps = cachedReader(async (source: Source) => {
  const { parseMarkdown } = await import("../../document/markdown.js");
  return { source, steps: source.isUtf8 ? stepsIn(source, parseMarkdown(source)) : [] };
});

function formatProblems(source: Source, steps: Step[]): Problem[] {
  if (!source.isUtf8) return [encodingProblem(source)];
  const fix = 'Write each item as "- [ ] what to do", outside any code fence.';
  if (steps.length === 0) return [{ message: "task.md has no checkbox", fix, ...atTop(source.path) }];
  const blank = { message: "a checkbox has no text", fix: "Say what to do after the box, or delete the line." };
  return steps.filter(({ text }) => text === "").map((step) => ({ ...blank, ...atStep(step) }));
}

async function readChange({ snapshot }: FormatInput, path: string, isChecked: boolean): Promise<TaskList[]> {
  const { source, steps = [] } = (await readSteps(snapshot, path)) ?? {};
  if (source) {
    const problems = isChecked ? formatProblems(source, steps) : [];
    return [listOf(path, steps, rules.taskFormat, problems, { isWhole: source.isUtf8 })];
  }
  if (!isChecked || !(await holdsFiles(snapshot, folderOf(path)))) return [];
  const message = `the change ${quoted(changeName({ path }))} has no task.md: planning is not finished`;
  const fix = `Write ${shown(path, 200)}, with a "- [ ] what to do" for each item.`;
  return [listOf(path, [], rules.taskMissing, [{ message, fix, ...atTop(path) }])];
}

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
const paragraphs = (...parts: Piece[][][]) => parts.flatMap((part) => (part.length > 0 ? [[], ...part] : [])).slice(1);

export const adapter: Adapter = {
  async find(input) {
    const { setting, changed } = input;
    const config = inRune(setting, "config.yaml");
    const isAll = changed?.includes(config) ?? true;
    if (!(await isTracked(input))) return isAll ? [config] : [];
    const touched = (changed ?? []).map((path) => below(inRune(setting, "changes"), path)?.split("/") ?? []);
    const names = [
      ...(isAll ? await changeNames(input) : []),
      ...touched.flatMap(([name = "", inner]) => (inner !== undefined && isChangeName(name) ? name : [])),
    ];
    return [
      ...(isAll ? [config] : []),
      ...names.map((name) => inRune(setting, `changes/${name}/task.md`)),
      // A change that is gone may have moved to the archive.
      ...(changed ?? []).filter((path) => /(?:^|\/)archive\/[^/]+\/task\.md$/.test(path)),
    ];
  },

  async read(input, path) {
    if (nameOf(path) === "config.yaml") {
      const config = await readConfig(input.snapshot, path);
      if (config?.note) return { note: config.note };
      return config ? [listOf(path, [], rules.config, config.problems, { isWhole: config.problems.length === 0 })] : [];
    }
    if (nameOf(path) !== "task.md") return [];
    const isArchived = nameOf(folderOf(folderOf(path))) === "archive";
    if (input.changed) return readChange(input, path, !isArchived && (await isTracked(input)));
    if (await isTracked(input)) return readChange(input, path, true);
    return { note: `${shown(path, 200)} is not read, as the Rune config does not set metadata.tracked` };
  },

  *compare(before, after) {
    if (before.tasks[0]?.archived || (after && !after.tasks[0]?.archived)) return;
    const last = after ?? before;
    const open = openItems(last);
    if (open.length === 0) return;
    yield {
      rule: rules.archiveUnfinished,
      message: `the change ${quoted(changeName(before))} is ${after ? "archived" : "removed"} with ${counted(open.length, "open item")}: ${listTitles(open)}`,
      fix: "Finish and tick them first, or carry them over to another change.",
      place: () => last.locate(open[0] as Task, []),
    };
  },

  async hasTraces(input) {
    const has = (name: string) => exists(input.snapshot, inRune(input.setting, name));
    return !(await has("config.yaml")) && ((await has("changes")) || has("archive"));
  },

  async current(workspace, lists) {
    if ((await validConfig(workspace))?.isTracked ?? true)
      return lists.filter(({ path }) => nameOf(path) === "task.md");
    const paths = (await changeNames(workspace)).map((name) => inRune(workspace.setting, `changes/${name}/task.md`));
    return paths.map((path) => listOf(path, [], rules.taskMissing, []));
  },

  async status({ lines, data }, { workspace, lists }) {
    const tracked = await isTracked(workspace);
    const changes = lists.map((list) => {
      const total = list.tasks.length;
      const counts = tracked ? { done: total - openItems(list).length, total } : {};
      return { name: changeName(list), ...counts, fault: list.problems[0]?.message };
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
    const [change, open] = [changeName(list), openItems(list).map(({ title }) => title)];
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
