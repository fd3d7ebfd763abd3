import { isRecord } from "../../base/values.js";
import type { Document } from "../../document/document.js";
import { NO_ID, type Task } from "../../model/task.js";
import type { Adapter } from "../adapter.js";
import { anotherTools } from "../files.js";
import { wrongPasses, wrongValue } from "../invalid-fields.js";
import { type Data, JsonListBuilder, jsonReader } from "../json-lists.js";
import { idOf, taskOf, wording } from "../tasks.js";
import { RALPH } from "./format.js";

function readStory(data: Data): Task {
  const { passes, acceptanceCriteria } = data;
  const [id, title] = [idOf(data.id), wording(data.title)];
  const status = passes === true ? "Done" : passes === false ? "InSpec" : undefined;
  const criteria = [acceptanceCriteria].flat().flatMap((item) => wording(item) ?? []);
  return taskOf({
    id,
    title,
    status,
    writtenStatus: status && (passes ? "passing" : "not passing"),
    requirement: { title, description: wording(data.description), criteria },
    data,
    invalid: [
      ...(id === NO_ID ? [wrongValue(["id"], data.id, 'an id such as "US-001"')] : []),
      ...(status ? [] : [wrongPasses(passes)]),
    ],
  });
}

function readStories(document: Document) {
  const { userStories: stories, branchName } = isRecord(document.value) ? document.value : {};
  const list = new JsonListBuilder(document);
  const objects = list.objectsIn(stories, ["userStories"]);
  // Product documents of other tools have user stories too.
  if (!Array.isArray(stories) || (stories.length > 0 && !objects.some(({ data }) => "passes" in data)))
    return anotherTools(document.source.path, 'no "userStories" with "passes"');
  for (const { data, path } of objects) list.add(readStory({ ...data, branchName }), path);
  return [list.build(RALPH, { status: ["passes"], criteria: ["acceptanceCriteria"] })];
}

const readList = jsonReader(RALPH, ({ text }) => text.includes("userStories"), readStories);

const priorityOf = ({ data }: Task) => (typeof data.priority === "number" ? data.priority : Number.MAX_VALUE);

export const adapter: Adapter = {
  compareTasks: (a, b) => priorityOf(a) - priorityOf(b),
  find: async ({ setting, changed }) => RALPH.paths(setting).filter((path) => changed?.includes(path) ?? true),
  read: ({ snapshot }, path) => readList(snapshot, path),
};
