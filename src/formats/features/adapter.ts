import type { Piece } from "../../base/answer.js";
import { CannotCheck, Refusal } from "../../base/errors.js";
import type { Problem } from "../../base/rule.js";
import { counted, quoted, shown } from "../../base/text.js";
import { memoized } from "../../base/values.js";
import { replaceScalar } from "../../document/edit.js";
import { statusNamed } from "../../model/status.js";
import { compareIds, type Task } from "../../model/task.js";
import { TaskList, taskName } from "../../model/task-list.js";
import { exists, folderOf, readFile } from "../../snapshot/snapshot.js";
import type { Adapter, FormatInput } from "../adapter.js";
import { anotherTools, atTop } from "../files.js";
import { edited } from "../rewrites.js";
import { FEATURES, HARNESS_LIST, listPaths, logPath, statePath } from "./format.js";
import { PRIORITIES, readFeatures } from "./list.js";
import * as rules from "./rules.js";
import { logEvent, recordStart, stateProblems } from "./state.js";

const CATEGORIES = ["core", "api", "ui", "security", "performance", "test"];
const MOST_FOR_SINGLE_MODE = 50;
const MOST_CANDIDATES = 20;

async function listPath({ snapshot, setting }: FormatInput): Promise<string | undefined> {
  for (const path of listPaths(setting)) if (await exists(snapshot, path)) return path;
  return undefined;
}

/** Problems among the dependencies hold up only the features that they touch. */
function malformation(list: TaskList): Problem | undefined {
  const task = list.tasks.find(({ id, invalid }) => invalid.length > 0 || list.collisions.has(id));
  const { path = ["id"], message = "its id stands twice", fix = "Give it an id of its own." } = task?.invalid[0] ?? {};
  const ofTask = task && {
    message: `${taskName(FEATURES, task)}: ${message}`,
    fix,
    place: () => list.locate(task, path),
  };
  return list.syntaxErrors.find(({ severity }) => !severity) ?? list.schemaErrors[0] ?? ofTask;
}

function validList({ setting }: FormatInput, list: TaskList | undefined): TaskList {
  if (!list) throw new Refusal("there is no feature list", `Write ${listPaths(setting).join(" or ")}.`);
  const problem = malformation(list);
  if (problem) throw Refusal.of(problem);
  return list;
}

const categoryRank = ({ data }: Task) => CATEGORIES.indexOf(String(data.category).toLowerCase());
const priorityRank = ({ data: { priority } }: Task) =>
  typeof priority === "number" ? priority : PRIORITIES.indexOf(String(priority).toUpperCase()) + 1 || Number.MAX_VALUE;
/** A team that has categories of its own, such as "setup", has put its list in order. */
const hasUsualCategories = memoized(({ tasks }: TaskList) =>
  tasks.every((task) => task.data.category == null || categoryRank(task) >= 0),
);

const dataOf = ({ id, data }: Task) => ({ ...data, id: data.id ?? (Number(id) || id) });
const totalsOf = ({ tasks }: TaskList) => ({
  total: tasks.length,
  passing: tasks.filter(({ status }) => status === "Done").length,
});

export const adapter: Adapter = {
  async find(input) {
    const { setting, changed, files = [] } = input;
    if (changed?.every((path) => listPaths(setting).map(logPath).includes(path))) return [];
    const path = await listPath(input);
    // A list that is gone may have moved to any other file of the change.
    const isGone = changed?.some((each) => listPaths(setting).includes(each));
    return path ? [path] : isGone ? files.filter((file) => file.endsWith(".json")).slice(0, MOST_CANDIDATES) : [];
  },

  async read(input, path) {
    const { snapshot, setting, changed } = input;
    const isInPlace = path === (await listPath(input));
    if (!isInPlace && ((changed && listPaths(setting).includes(path)) || !path.endsWith(".json"))) return [];
    const file = await readFeatures(snapshot, path);
    if (!file) return [];
    if (changed && !isInPlace) return file.statusKey && file.document ? [new TaskList(file.parts)] : [];
    // Only its place, or the config, makes any other file ours. The history decides on one that does not parse.
    const isOurs = file.statusKey !== undefined || path === setting || path.endsWith(HARNESS_LIST);
    if (!isOurs && (file.document || !changed))
      return anotherTools(path, 'no entry with "passes", or with a "status" such as "done"');
    const state = file.parts.isWhole ? await readFile(snapshot, statePath(path)) : undefined;
    const problems = state ? stateProblems(state, file.parts.tasks) : [];
    return [new TaskList({ ...file.parts, problems, isUncertain: !isOurs })];
  },

  *compare(before, after, { setting }) {
    if (!after || after.path === before.path || listPaths(setting).includes(after.path)) return;
    const message = `the list has moved to ${shown(after.path, 200)}, where it is not checked`;
    const fix = `Write plans: {features: ${shown(JSON.stringify(after.path), 200)}} in dtask-lint.yaml.`;
    yield { rule: rules.locked, message, fix, severity: "warning", ...atTop(after.path) };
  },

  hasTraces: ({ snapshot }) => exists(snapshot, folderOf(HARNESS_LIST)),

  compareTasks(a, b, list) {
    const byCategory = () =>
      (categoryRank(a) + 1 || CATEGORIES.length + 1) - (categoryRank(b) + 1 || CATEGORIES.length + 1);
    return priorityRank(a) - priorityRank(b) || (hasUsualCategories(list) ? byCategory() || compareIds(a.id, b.id) : 0);
  },

  async status({ lines, data }, { workspace, list, ready, blocked }) {
    const totals = totalsOf(validList(workspace, list));
    return { lines, data: { ...data, ...totals, ready: ready.map(dataOf), waiting: blocked.map(dataOf) } };
  },

  async start({ workspace, list, task }) {
    const path = list?.path ?? workspace.setting ?? HARNESS_LIST;
    if (!list) await logEvent(workspace, path, "ERROR", "FEATURE_LIST_NOT_FOUND");
    else if (malformation(list)) await logEvent(workspace, path, "ERROR", "JSON_SCHEMA_VALIDATION_FAILED");
    else if (task) await recordStart(workspace, path, task);
    else if (totalsOf(list).passing === list.tasks.length)
      await logEvent(workspace, path, "INFO", "ALL_FEATURES_COMPLETED");
    return task && `Recorded in ${shown(statePath(path))} and ${shown(logPath(path))}`;
  },

  async next({ lines, data }, { workspace, list, task, ready, blocked, parallel }) {
    const totals = totalsOf(validList(workspace, list));
    if (!task)
      return { lines, data: { ...data, ...totals, waiting: blocked.length > 0 ? blocked.map(dataOf) : undefined } };
    const mode = parallel || totals.total > MOST_FOR_SINGLE_MODE ? "parallel" : "single";
    return {
      lines: [...lines, [`Mode: ${mode} (${totals.passing} of ${counted(totals.total, "feature")} done)`]],
      data: { ...data, ...totals, mode, task: dataOf(task), tasks: parallel ? ready.map(dataOf) : undefined },
    };
  },

  async move(workspace, lists, { target, status }) {
    if (statusNamed(status) !== "Done")
      throw new CannotCheck(`a feature moves only to Done, not to ${quoted(status)}`, "To reopen one, edit the list.");
    const list = validList(workspace, lists[0]);
    const task = list.byId.get(target) ?? list.tasks.find(({ title }) => title === target);
    const { document, paths, statusKey = "passes" } = (await readFeatures(workspace.snapshot, list.path)) ?? {};
    if (!task || !document) throw Refusal.noSuch("feature", target, [...list.byId.keys()]);
    // The team's own word, if a finished feature shows it.
    const value =
      statusKey === "passes" || (list.tasks.find((each) => each.status === "Done")?.writtenStatus ?? "done");
    if (task.data[statusKey] == null)
      throw new Refusal(
        `${taskName(FEATURES, task)} has no "${statusKey}"`,
        `Add "${statusKey}": ${quoted(value)} to it.`,
      );
    const edits = replaceScalar(document, [...(paths?.get(task) ?? []), statusKey], value);
    const wasDone = task.status === "Done";
    await workspace.write(wasDone ? [] : [edited(document.source, edits)]);
    const { total, passing: before } = totalsOf(list);
    const passing = before + Number(!wasDone);
    const line: Piece[] = [
      `${taskName(FEATURES, task)} ${wasDone ? "already" : "now"} passes`,
      ["dim", `  ${passing} of ${total}`],
    ];
    return { lines: [line], data: { task: { ...dataOf(task), [statusKey]: value }, total, passing } };
  },
};
