import type { Source } from "../../base/source.js";
import { isRecord } from "../../base/values.js";
import type { DataPath, Document } from "../../document/document.js";
import type { Status } from "../../model/status.js";
import { NO_ID, type Task } from "../../model/task.js";
import type { TaskList } from "../../model/task-list.js";
import type { Adapter } from "../adapter.js";
import { anotherTools } from "../files.js";
import { wrongValue } from "../invalid-fields.js";
import { type Data, JsonListBuilder, jsonReader } from "../json-lists.js";
import { idOf, idsIn, taskOf, wording } from "../tasks.js";
import { MAIN_TAG, TASKMASTER, tagKey, USUAL_PATH } from "./format.js";

/** A task that is blocked or deferred waits for somebody's word, as a draft does. */
const STATUSES = new Map<string, Status>([
  ["pending", "InSpec"],
  ["in-progress", "InProgress"],
  ["review", "InReview"],
  ["done", "Done"],
  ["completed", "Done"],
  ["blocked", "InDraft"],
  ["deferred", "InDraft"],
  ["cancelled", "Cancelled"],
]);
/** `update-subtask` adds this to a description. */
const UPDATE_STAMP = / \[Updated: [^\]]{1,20}\]/g;

function readTask(data: Data, id: string, blockedBy: string[], parent?: string): Task {
  const writtenStatus = idOf(data.status ?? "pending");
  const status = STATUSES.get(writtenStatus.toLowerCase().replace(/[ _]/, "-"));
  const title = wording(data.title);
  // `details` is no part of the requirement: the tool appends its progress notes there.
  const description = wording(idOf(data.description).replace(UPDATE_STAMP, ""));
  return taskOf({
    id,
    title,
    status,
    writtenStatus,
    blockedBy,
    parent,
    requirement: { title, description, testStrategy: wording(data.testStrategy) },
    data,
    invalid: [
      ...(id === NO_ID ? [wrongValue(["id"], data.id, "a number that no other task has")] : []),
      ...(status ? [] : [wrongValue(["status"], data.status, `one of ${[...STATUSES.keys()].join(", ")}`)]),
    ],
  });
}

function addSubtasks(list: JsonListBuilder, parent: Task, path: DataPath): void {
  const subtasks = list.objectsIn(parent.data.subtasks, [...path, "subtasks"]);
  const fullId = (id: string) => (id === NO_ID || id.includes(".") ? id : `${parent.id}.${id}`);
  const siblings = new Set(subtasks.map(({ data }) => fullId(idOf(data.id))));
  for (const { data, path: innerPath } of subtasks) {
    const id = fullId(idOf(data.id));
    // A bare number means a sibling if there is one, and else a task. Nothing waits for its own parent.
    const blockedBy = idsIn(data.dependencies)
      .map((other) => (fullId(other) !== id && siblings.has(fullId(other)) ? fullId(other) : other))
      .filter((other) => other !== parent.id);
    list.add(readTask(data, id, blockedBy, parent.id), innerPath);
  }
}

function readTag(document: Document, tag: string, tasks: unknown, path: DataPath): TaskList {
  const list = new JsonListBuilder(document);
  for (const { data, path: taskPath } of list.objectsIn(tasks, path)) {
    const task = readTask(data, idOf(data.id), idsIn(data.dependencies));
    list.add(task, taskPath);
    if (task.id !== NO_ID) addSubtasks(list, task, taskPath);
  }
  return list.build(TASKMASTER, { blocked_by: ["dependencies"] }, { key: tagKey(document.source.path, tag) });
}

/** Editors keep a tasks.json too. */
function isForeign({ source }: Document, lists: TaskList[]): boolean {
  if (source.path.endsWith(USUAL_PATH)) return lists.length === 0;
  return !lists.some(({ tasks }) => tasks.some(({ data }) => "title" in data && "dependencies" in data));
}

function readTags(document: Document) {
  const root = isRecord(document.value) ? document.value : {};
  const lists = Object.entries(root).flatMap(([tag, value]) => {
    if (isRecord(value) && "tasks" in value) return readTag(document, tag, value.tasks, [tag, "tasks"]);
    const isUntagged = tag === "tasks" && !(MAIN_TAG in root);
    return isUntagged ? readTag(document, MAIN_TAG, value, [tag]) : [];
  });
  return isForeign(document, lists) ? anotherTools(document.source.path, "no tasks of Task Master") : lists;
}

const looksOurs = ({ path, text }: Source) => path.endsWith(USUAL_PATH) || text.includes("testStrategy");
const readTagged = jsonReader(TASKMASTER, looksOurs, readTags);

const PRIORITIES = ["critical", "high", "medium", "low"];
const priorityOf = ({ data }: Task) =>
  PRIORITIES.indexOf(String(data.priority)) + 1 || PRIORITIES.indexOf("medium") + 1;

export const adapter: Adapter = {
  compareTasks: (a, b) => priorityOf(a) - priorityOf(b),
  find: async ({ setting = USUAL_PATH }) => [setting],
  read: ({ snapshot }, path) => readTagged(snapshot, path),
};
