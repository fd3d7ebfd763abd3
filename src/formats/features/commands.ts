import type { Piece } from "../../base/answer.js";
import { CannotCheck, Refusal } from "../../base/errors.js";
import type { Problem } from "../../base/rule.js";
import { counted, quoted, shown } from "../../base/text.js";
import { memoized } from "../../base/values.js";
import { replaceScalar } from "../../document/edit.js";
import { statusNamed } from "../../model/status.js";
import { compareIds, type Task } from "../../model/task.js";
import { type TaskList, taskName } from "../../model/task-list.js";
import type { Commands, FormatInput } from "../adapter.js";
import { edited } from "../rewrites.js";
import { FEATURES, HARNESS_LIST, logPath, statePath } from "./format.js";
import type { FeatureList } from "./list.js";
import { PRIORITIES } from "./schema.js";
import { logEvent, recordStart } from "./state.js";

const CATEGORIES = ["core", "api", "ui", "security", "performance", "test"];
const MOST_FOR_SINGLE_MODE = 50;

/** What keeps the commands from answering. A cycle or an unknown dependency holds up only the features concerned. */
function firstError(list: TaskList): Problem | undefined {
  const task = list.tasks.find(({ id, invalid }) => invalid.length > 0 || list.collisions.has(id));
  const { path = ["id"], message = "its id stands twice", fix = "Give it an id of its own." } = task?.invalid[0] ?? {};
  const ofTask = task && {
    message: `${taskName(FEATURES, task)}: ${message}`,
    fix,
    place: () => list.locate(task, path),
  };
  return [...list.syntaxErrors, ...list.schemaErrors].find(({ severity }) => !severity) ?? ofTask;
}

function validList({ setting }: FormatInput, list: FeatureList | undefined): FeatureList {
  if (!list) throw new Refusal("there is no feature list", `Write ${FEATURES.paths(setting).join(" or ")}.`);
  const problem = firstError(list);
  if (problem) throw Refusal.of(problem);
  return list;
}

const categoryRank = ({ data }: Task) =>
  CATEGORIES.indexOf(String(data.category).toLowerCase()) + 1 || CATEGORIES.length + 1;
const priorityRank = ({ data: { priority } }: Task) =>
  typeof priority === "number" ? priority : PRIORITIES.indexOf(String(priority).toUpperCase()) + 1 || Number.MAX_VALUE;
/** A team that has categories of its own, such as "setup", has put its list in order. */
const hasUsualCategories = memoized(({ tasks }: TaskList) =>
  tasks.every((task) => task.data.category == null || categoryRank(task) <= CATEGORIES.length),
);

const dataOf = ({ id, data }: Task) => ({ ...data, id: data.id ?? (Number(id) || id) });
const totalsOf = ({ tasks }: TaskList) => ({
  total: tasks.length,
  passing: tasks.filter(({ status }) => status === "Done").length,
});

export const commands: Commands<FeatureList> = {
  compareTasks(a, b, list) {
    const byPriority = priorityRank(a) - priorityRank(b);
    if (byPriority || !hasUsualCategories(list)) return byPriority;
    return categoryRank(a) - categoryRank(b) || compareIds(a.id, b.id);
  },

  async status({ lines, data }, { workspace, list, ready, blocked }) {
    const totals = totalsOf(validList(workspace, list));
    return { lines, data: { ...data, ...totals, ready: ready.map(dataOf), waiting: blocked.map(dataOf) } };
  },

  async start({ workspace, list, task }) {
    const path = list?.path ?? workspace.setting ?? HARNESS_LIST;
    if (!list) await logEvent(workspace, path, "ERROR", "FEATURE_LIST_NOT_FOUND");
    else if (firstError(list)) await logEvent(workspace, path, "ERROR", "JSON_SCHEMA_VALIDATION_FAILED");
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
    const { document, paths, statusKey = "passes" } = list;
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
