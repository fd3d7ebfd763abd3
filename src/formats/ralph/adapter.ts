import type { Source } from "../../base/source.js";
import { isRecord } from "../../base/values.js";
import { ParseError } from "../../document/document.js";
import { parseDocument } from "../../document/parse.js";
import { NO_ID, type Task } from "../../model/task.js";
import type { TaskList } from "../../model/task-list.js";
import type { Adapter, Skipped } from "../adapter.js";
import { anotherTools, cachedReader } from "../files.js";
import { idOf, invalidField, JsonListBuilder, unparsedList } from "../json-lists.js";
import { taskOf, wording } from "../tool-lists.js";
import { pathsOf, RALPH } from "./format.js";

const KEYS = { status: "passes", criteria: "acceptanceCriteria" };

function readStory(data: Record<string, unknown>): Task {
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
      ...(id === NO_ID ? [invalidField("id", "id", data.id, 'an id such as "US-001"')] : []),
      ...(status ? [] : [invalidField("status", "passes", passes, "true or false, without quotes")]),
    ],
  });
}

async function parse(source: Source): Promise<TaskList[] | Skipped> {
  const document = await parseDocument(source);
  if (document instanceof ParseError)
    return [unparsedList(RALPH, source, document, !source.text.includes("userStories"))];
  const { userStories: stories, branchName } = isRecord(document.value) ? document.value : {};
  const list = new JsonListBuilder(document);
  const objects = list.objectsIn(stories, ["userStories"]);
  // Product documents of other tools have user stories too.
  if (!Array.isArray(stories) || (stories.length > 0 && !objects.some(([story]) => "passes" in story)))
    return anotherTools(source.path, 'no "userStories" with "passes"');
  for (const [story, path] of objects) list.add(readStory({ ...story, branchName }), path);
  return [list.build(RALPH, KEYS)];
}

const readList = cachedReader(parse);

const priorityOf = ({ data }: Task) => (typeof data.priority === "number" ? data.priority : Number.MAX_VALUE);

export const adapter: Adapter = {
  compareTasks: (a, b) => priorityOf(a) - priorityOf(b),
  find: async ({ setting, changed }) => pathsOf(setting).filter((path) => changed?.includes(path) ?? true),
  read: async ({ snapshot }, path) => (await readList(snapshot, path)) ?? [],
};
