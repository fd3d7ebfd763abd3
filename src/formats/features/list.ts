import * as z from "zod/mini";
import { issuesBy } from "../../base/issues.js";
import { checkTaskCount } from "../../base/limits.js";
import type { Source } from "../../base/source.js";
import { quoted } from "../../base/text.js";
import { isRecord } from "../../base/values.js";
import { cutValueProblems } from "../../document/cut-values.js";
import { type DataPath, type Document, ParseError, placeOf } from "../../document/document.js";
import { parseDocument } from "../../document/parse.js";
import type { Status } from "../../model/status.js";
import type { FieldPath, InvalidField, Task } from "../../model/task.js";
import type { ListParts } from "../../model/task-list.js";
import { cachedReader } from "../files.js";
import { idOf, invalidField, unparsedList } from "../json-lists.js";
import { taskOf } from "../tool-lists.js";
import { DEPENDENCY_KEYS, FEATURES } from "./format.js";

type Data = Record<string, unknown>;

export interface FeatureFile {
  parts: ListParts;
  /** The key that says whether a feature is finished. A file that has neither may be another tool's. */
  statusKey: "passes" | "status" | undefined;
  document?: Document;
  paths?: Map<Task, DataPath>;
}

export const PRIORITIES = ["HIGH", "MEDIUM", "LOW"];

const text = z.string().check(z.regex(/\S/));
const id = z.union([text, z.number()]);
const issuesOf = issuesBy(
  z.object({
    id: z.nullish(id),
    description: text,
    passes: z.boolean(),
    category: z.nullish(z.string()),
    priority: z.nullish(z.union([z.number(), z.string().check(z.regex(/^(?:high|medium|low)$/i))])),
    steps: z.nullish(z.array(z.unknown())),
    depends_on: z.nullish(z.array(id)),
    dependencies: z.nullish(z.array(id)),
  }),
);
const WANTED: Record<string, string> = {
  id: "text or a number",
  description: "text that is not blank",
  passes: "true or false, without quotes",
  category: "text",
  priority: `${PRIORITIES.join(", ")} or a number`,
  steps: "a list",
  depends_on: "a list of ids",
  dependencies: "a list of ids",
};

const lettersOf = (key: string) => key.toLowerCase().replace(/[\s_-]/g, "");
const KEY_BY_LETTERS = new Map(Object.keys(WANTED).map((key) => [lettersOf(key), key]));
const modelField = (key: string) => (key === "passes" ? "status" : key);

function invalidFields(data: Data): InvalidField[] {
  const nearMisses = Object.keys(data).flatMap((key) => {
    const meant = Object.hasOwn(WANTED, key) ? undefined : KEY_BY_LETTERS.get(lettersOf(key));
    const [message, fix] = [meant && `the key ${quoted(key)} is not read`, `Write "${meant}".`];
    return meant && message ? { field: modelField(meant), path: [key], message, fix } : [];
  });
  const wrong = [...new Set(issuesOf(data).map(({ path }) => String(path[0])))]
    .filter((key) => key in data || !nearMisses.some(({ field }) => field === modelField(key)))
    .map((key) => invalidField(modelField(key), key, data[key], WANTED[key] as string));
  return [...nearMisses, ...wrong];
}

/** Each team has its own words. Any that is not known leaves the feature open. */
const STATUS_WORDS: [Status, RegExp][] = [
  ["Done", /^(?:done|completed?|pass(?:ed|es|ing)?|finished|implemented|verified|shipped|closed|已?完成)$/],
  ["InProgress", /^(?:inprogress|doing|started|wip|进行中)$/],
  ["InSpec", /^(?:pending|todo|open|planned|notstarted|backlog|ready|fail(?:ed|ing)|待办|未开始)$/],
  ["InReview", /^(?:in)?review$/],
  ["InDraft", /^(?:blocked|deferred|onhold|draft)$/],
  ["Cancelled", /^(?:cancell?ed|dropped|wontfix|skipped|已?取消)$/],
];

const statusFor = (word: string) => STATUS_WORDS.find(([, pattern]) => pattern.test(lettersOf(word)))?.[0];

/** With sorted keys, as their order means nothing. */
const sorted = (value: unknown): unknown =>
  Array.isArray(value)
    ? value.map(sorted)
    : isRecord(value)
      ? Object.fromEntries(
          Object.keys(value)
            .sort()
            .map((key) => [key, sorted(value[key])]),
        )
      : value;

const namesIn = (list: unknown) => (Array.isArray(list) ? list.map(idOf) : []);

function readFeature(data: Data, id: string, statusKey: string, idFor: (name: string) => string): Task {
  const { passes } = data;
  // The schema is that of lists with `passes`. The others follow no common one.
  const invalid = statusKey === "passes" ? invalidFields(data) : [];
  const word =
    statusKey === "passes"
      ? typeof passes === "boolean" && (passes ? "passing" : "not passing")
      : idOf(data.status) || "open";
  const requirement: Data = {};
  for (const key in data) {
    const isRead = key !== statusKey && !invalid.some(({ path, field }) => path[0] === key && field !== key);
    if (isRead && key !== "__proto__") requirement[key] = sorted(data[key]);
  }
  const blockers = DEPENDENCY_KEYS.flatMap((key) => namesIn(data[key])).filter(Boolean);
  return taskOf({
    id,
    title: idOf(data.title ?? data.description ?? data.name) || undefined,
    status: word ? (statusFor(word) ?? "InSpec") : undefined,
    writtenStatus: word || undefined,
    blockedBy: [...new Set(blockers.map(idFor))],
    requirement,
    data,
    invalid,
  });
}

async function parse(source: Source): Promise<FeatureFile> {
  const document = await parseDocument(source);
  if (document instanceof ParseError) {
    const isOurs =
      !source.isUtf8 || /["'“](?:passes|status["'”]: *"(?:done|completed|pending))["'”]|\bpasses:/.test(source.text);
    return {
      parts: { ...unparsedList(FEATURES, source, document, !isOurs) },
      statusKey: isOurs ? "passes" : undefined,
    };
  }
  const [found, listPath] = isRecord(document.value) ? [document.value.features, ["features"]] : [document.value, []];
  const items: unknown[] = Array.isArray(found) ? found : [];
  checkTaskCount(items.length, source.path);
  const records = items.filter(isRecord);
  // A list of feature flags has statuses too, such as "enabled".
  const hasStatus = records.some(({ status }) => statusFor(idOf(status)));
  const statusKey = records.some((data) => "passes" in data) ? "passes" : hasStatus ? "status" : undefined;

  const written = new Set(records.map((data) => idOf(data.id)));
  // A feature without an id goes by its place, from 1, and dependencies name it by its description.
  const idAt = (data: Data, index: number) => idOf(data.id) || `${written.has(`${index + 1}`) ? "@" : ""}${index + 1}`;
  const byDescription = new Map(
    items.flatMap((data, index) =>
      isRecord(data) && !idOf(data.id) ? [[idOf(data.description), idAt(data, index)]] : [],
    ),
  );
  const idFor = (name: string) => (written.has(name) ? name : (byDescription.get(name) ?? name));
  const problemAt = (path: DataPath, message: string, fix: string) => ({
    message,
    fix,
    place: () => placeOf(document, path),
  });
  const schemaErrors = Array.isArray(found)
    ? []
    : [problemAt(listPath, "the file has no feature list", 'Put the features in a list under the key "features".')];
  const paths = new Map<Task, DataPath>();
  for (const [index, item] of items.entries()) {
    const path = [...listPath, index];
    if (isRecord(item)) paths.set(readFeature(item, idAt(item, index), statusKey ?? "passes", idFor), path);
    else
      schemaErrors.push(
        problemAt(path, `${quoted(item)} is not a feature`, 'Delete it, or write its "description" and "passes".'),
      );
  }

  const locate = (task: Task, [field, blocker]: FieldPath, part?: "key") => {
    const links = DEPENDENCY_KEYS.map((key) => [key, namesIn(task.data[key]).map(idFor).indexOf(String(blocker))]);
    const key = field === "status" ? (statusKey ?? "passes") : field;
    const inner = field === "blocked_by" ? links.find(([, index]) => index !== -1) : key === undefined ? [] : [key];
    return placeOf(document, [...(paths.get(task) ?? []), ...(inner ?? [])], part);
  };
  const syntaxErrors = cutValueProblems(document)
    .filter(({ path }) => !/^(?:id|status|passes|category|priority)$/.test(String(path.at(-1))))
    .map((problem) => ({ ...problem, severity: "warning" as const }));
  const common = { format: FEATURES, path: source.path, isWhole: Array.isArray(found) };
  return {
    parts: { ...common, tasks: [...paths.keys()], syntaxErrors, schemaErrors, locate },
    statusKey,
    document,
    paths,
  };
}

export const readFeatures = cachedReader(parse);
