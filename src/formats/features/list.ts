import type { Source } from "../../base/source.js";
import { isRecord } from "../../base/values.js";
import { cutValueProblems } from "../../document/cut-values.js";
import type { Document } from "../../document/document.js";
import type { Status } from "../../model/status.js";
import type { Task } from "../../model/task.js";
import { taskName } from "../../model/task-list.js";
import { type Data, type JsonList, JsonListBuilder, jsonReader } from "../json-lists.js";
import { idOf, idsIn, taskOf } from "../tasks.js";
import { DEPENDENCY_KEYS, FEATURES } from "./format.js";
import { invalidFields, misleadingFields } from "./schema.js";

export interface FeatureList extends JsonList {
  /** The key that says whether a feature is finished. */
  statusKey?: "passes" | "status";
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

function statusFor(word: string): Status | undefined {
  const letters = word
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s_.✅✓✔☑-]|\ufe0f/gu, "");
  return STATUS_WORDS.find(([, pattern]) => pattern.test(letters))?.[0];
}

function statusOf({ passes, status }: Data, statusKey: string): [Status?, string?] {
  if (statusKey === "status") return [statusFor(idOf(status)) ?? "InSpec", idOf(status) || "open"];
  return passes === true ? ["Done", "passing"] : passes === false ? ["InSpec", "not passing"] : [];
}

function readFeature(data: Data, id: string, statusKey: string, idFor: (name: string) => string): Task {
  const invalid = statusKey === "passes" ? invalidFields(data) : [];
  const [status, writtenStatus] = statusOf(data, statusKey);
  const { [statusKey]: _, ...requirement } = data;
  // A misspelt key is no part of the requirement, so that it can be mended.
  for (const { field, path } of invalid) if (path[0] !== field) delete requirement[String(path[0])];
  const blockedBy: string[] = [];
  for (const key of DEPENDENCY_KEYS)
    if (Array.isArray(data[key])) for (const name of idsIn(data[key])) blockedBy.push(idFor(name));
  return taskOf({
    id,
    title: idOf(data.title ?? data.description ?? data.name) || undefined,
    status,
    writtenStatus,
    blockedBy: blockedBy.length > 1 ? [...new Set(blockedBy)] : blockedBy,
    requirement,
    data,
    invalid,
  });
}

function readList(document: Document): FeatureList[] {
  const [found, listPath] = isRecord(document.value) ? [document.value.features, ["features"]] : [document.value, []];
  const list = new JsonListBuilder(document);
  const isWhole = Array.isArray(found);
  const fix = 'Put the features in a list under the key "features".';
  if (!isWhole) list.report(listPath, { message: "the file has no feature list", fix });
  const features = isWhole ? list.objectsIn(found, listPath) : [];
  const hasPasses = features.some(({ data }) => "passes" in data);
  // A list of feature flags has statuses too, such as "enabled".
  const statusKey: "passes" | "status" =
    !hasPasses && features.some(({ data }) => statusFor(idOf(data.status))) ? "status" : "passes";

  // A feature without an id goes by its place, from 1, and dependencies name it by its description.
  const written = new Set(features.map(({ data }) => idOf(data.id)));
  const idAt = ({ data, path }: (typeof features)[number]) => {
    const place = Number(path.at(-1)) + 1;
    return idOf(data.id) || `${written.has(`${place}`) ? "@" : ""}${place}`;
  };
  const unnamed = features.filter(({ data }) => !idOf(data.id));
  const byDescription = new Map(unnamed.map((feature) => [idOf(feature.data.description), idAt(feature)]));
  const idFor = (name: string) => (written.has(name) ? name : (byDescription.get(name) ?? name));

  for (const feature of features) {
    const task = readFeature(feature.data, idAt(feature), statusKey, idFor);
    list.add(task, feature.path);
    for (const { field, path, message, fix } of statusKey === "status" ? misleadingFields(feature.data) : []) {
      const about = { task: task.id, field, message: `${taskName(FEATURES, task)}: ${message}` };
      list.report([...feature.path, ...path], { ...about, fix, severity: "warning" });
    }
  }
  const syntaxErrors = cutValueProblems(document).filter(
    ({ path }) => !/^(?:id|status|passes|category|priority)$/.test(String(path.at(-1))),
  );
  const parts = { syntaxErrors, isWhole, isUncertain: !hasPasses && statusKey === "passes" };
  return [
    Object.assign(list.build(FEATURES, { status: [statusKey], blocked_by: DEPENDENCY_KEYS }, parts), { statusKey }),
  ];
}

const looksOurs = (source: Source) =>
  !source.isUtf8 || /["'“](?:passes|status["'”]: *"(?:done|completed|pending))["'”]|\bpasses:/.test(source.text);

/** The list is uncertain if nothing in the file shows that it is ours. */
export const readFeatures = jsonReader(FEATURES, looksOurs, readList);
