import type * as z from "zod/mini";
import { recallOrRead } from "../../base/cache.js";
import type { Source } from "../../base/source.js";
import { shown } from "../../base/text.js";
import { isRecord } from "../../base/values.js";
import { type DataPath, type Document, ParseError, placeOf } from "../../document/document.js";
import { parseDocument } from "../../document/parse.js";
import { anotherTools, cachedReader } from "../files.js";
import { type Fault, isPlan, type PassedOver, type Plan } from "../format.js";
import { configIssues, type RuneSettings } from "./config.issues.js";
import { config as rule } from "./rules.js";

export interface RuneConfig extends Plan {
  tracked: boolean;
  build?: string;
  archive?: string;
}

const WANTED: Record<string, string> = { boolean: "true or false", array: "a list", object: "a map of keys" };

function faultAt(document: Document, path: DataPath, message: string, fix: string): Fault {
  return { rule, message, fix, field: path.join("."), place: () => placeOf(document, path) };
}

function schemaFault(document: Document, issue: z.core.$ZodIssue): Fault {
  const path = issue.path as DataPath;
  const wanted = (issue.code === "invalid_type" && WANTED[issue.expected]) || "text that is not blank";
  const name = shown(path.join("."));
  if (!document.nodeAt(path)) return faultAt(document, path, `${name} is missing`, `Add "${path.at(-1)}": ${wanted}.`);
  return faultAt(document, path, `${name} must be ${wanted}`, `Write ${wanted}.`);
}

async function parseConfig(source: Source): Promise<RuneConfig | PassedOver> {
  const foreign = anotherTools(source.path, 'neither "stages" nor "metadata"');
  const document = await parseDocument(source);
  if (document instanceof ParseError) {
    if (source.isUtf8 && !/\b(?:stages|metadata)["']? ?[:：]/.test(source.text)) return foreign;
    const { message, fix, offset } = document;
    return { tracked: false, faults: [{ rule, message, fix, field: "syntax", place: () => source.placeAt(offset) }] };
  }
  const { value } = document;
  if (!isRecord(value) || !("stages" in value || "metadata" in value)) return foreign;
  const tracked = isRecord(value.metadata) && value.metadata.tracked === true;
  const issues = configIssues(value);
  if (issues.length > 0) return { tracked, faults: issues.map((issue) => schemaFault(document, issue)) };

  const { plan, build, archive } = (value as RuneSettings).stages ?? {};
  const faults: Fault[] = [];
  if (tracked && plan && !plan.documents.some(({ name }) => name === "task")) {
    const message = 'tasks are tracked, but the plan stage has no document named "task"';
    const fix = 'Add "- name: task" with a prompt to these documents, or set metadata.tracked to false.';
    faults.push(faultAt(document, ["stages", "plan", "documents"], message, fix));
  }
  return { tracked, build: build?.prompt, archive: archive?.prompt, faults };
}

/** A sound config is kept, as the YAML parser would add a quarter to a hook's time. */
export const readConfig = cachedReader((source) =>
  recallOrRead("rune-config", source, parseConfig, (config) => isPlan(config) && config.faults.length === 0),
);
