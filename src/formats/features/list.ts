import { type Cycle, findCycles, showCycle } from "../../base/cycles.js";
import type { Source } from "../../base/source.js";
import { quoted, shown } from "../../base/text.js";
import { isRecord } from "../../base/values.js";
import { type DataPath, type Document, ParseError, placeOf } from "../../document/document.js";
import { parseDocument } from "../../document/parse.js";
import { cachedReader, inNaturalOrder } from "../files.js";
import type { Fault, Plan } from "../format.js";
import { type Feature, labelOf, readFeature } from "./feature.js";
import { cycle, duplicateId, schema, syntax, unknown } from "./rules.js";

export interface FeatureList extends Plan {
  source: Source;
  /** Absent when no list could be read from the file. */
  document?: Document;
  features: Feature[];
  byName: Map<string, Feature>;
  cycles: Cycle<string>[];
  /** The sign that the file is ours. */
  hasPasses: boolean;
}

const at = (document: Document, path: DataPath) => ({ place: () => placeOf(document, path) });

function* faultsOf(feature: Feature, document: Document, byName: FeatureList["byName"]): Generator<Fault> {
  const { id, name, path, slips, dependencies } = feature;
  for (const { message, fix, path: inner } of slips) {
    const field = `${name} ${inner[0]}`;
    yield {
      rule: schema,
      message: `${labelOf(feature)}: ${message}`,
      fix,
      field,
      ...at(document, [...path, ...inner]),
    };
  }
  const first = byName.get(name);
  if (id !== undefined && first?.id === id && first !== feature) {
    const message = `the id ${shown(id)} is taken by ${quoted(first.data.description)}`;
    const fix = "Give this feature an id of its own.";
    yield { rule: duplicateId, message, fix, field: id, ...at(document, [...path, "id"]) };
  }
  for (const dependency of dependencies.filter((each) => !byName.has(each.name))) {
    const message = `${labelOf(feature)} depends on ${quoted(dependency.name)}, which is not in the list`;
    const fix = "Write the id of a feature that is, or remove this dependency.";
    yield { rule: unknown, message, fix, field: `${name} ${dependency.name}`, ...at(document, dependency.path) };
  }
}

function cycleFault({ path }: Cycle<string>, document: Document, byName: FeatureList["byName"]): Fault {
  const [first = "", second = ""] = path;
  const link = byName.get(first)?.dependencies.find(({ name }) => name === second);
  const message = `the dependencies form a cycle: ${showCycle(path.map((name) => shown(name, 40)))}`;
  const fix = `Remove ${shown(second)} from the dependencies of ${shown(first)}${first === second ? "" : ", or another link of the cycle"}.`;
  return { rule: cycle, message, fix, field: first, ...at(document, link?.path ?? []) };
}

function unreadable(source: Source, fault: Fault): FeatureList {
  const hasPasses = !source.isUtf8 || /["'“]passes["'”]|\bpasses:/.test(source.text);
  return { source, features: [], byName: new Map(), cycles: [], hasPasses, faults: [fault] };
}

async function parseList(source: Source): Promise<FeatureList> {
  const document = await parseDocument(source);
  if (document instanceof ParseError) {
    const { message, fix, offset } = document;
    return unreadable(source, { rule: syntax, message, fix, field: "syntax", place: () => source.placeAt(offset) });
  }
  const [items, listPath] = isRecord(document.value) ? [document.value.features, ["features"]] : [document.value, []];
  if (!Array.isArray(items)) {
    const fix = 'Put the features in a list under the key "features".';
    const fault = {
      rule: schema,
      message: "the file has no feature list",
      fix,
      field: "list",
      ...at(document, listPath),
    };
    return { ...unreadable(source, fault), hasPasses: false };
  }

  const features = items.flatMap((item, index) => (isRecord(item) ? readFeature(item, [...listPath, index]) : []));
  const byName = new Map(features.toReversed().map((feature) => [feature.name, feature]));
  const edges = (name: string) => byName.get(name)?.dependencies.map((each) => each.name) ?? [];
  const cycles = findCycles(byName.keys(), edges, inNaturalOrder);
  const strays = items.flatMap((item, index) => {
    if (isRecord(item)) return [];
    const [message, fix] = [`${quoted(item)} is not a feature`, 'Delete it, or write its "description" and "passes".'];
    return { rule: schema, message, fix, field: "item", ...at(document, [...listPath, index]) };
  });
  const faults = [
    ...strays,
    ...features.flatMap((feature) => [...faultsOf(feature, document, byName)]),
    ...cycles.map((cycle) => cycleFault(cycle, document, byName)),
  ];
  return {
    source,
    document,
    features,
    byName,
    cycles,
    faults,
    hasPasses: features.some(({ data }) => "passes" in data),
  };
}

export const readList = cachedReader(parseList);
