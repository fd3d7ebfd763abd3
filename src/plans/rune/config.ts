import * as z from "zod/mini";
import type { Source } from "../../base/source.js";
import { shown } from "../../base/text.js";
import { isRecord } from "../../base/values.js";
import { type DataPath, type Document, placeOf, SyntaxFault } from "../../document/document.js";
import { parseDocument } from "../../document/parse.js";
import { anotherTools, cachedReader } from "../files.js";
import type { Fault, PassedOver, Plan } from "../format.js";
import { config as rule } from "./rules.js";

export interface RuneConfig extends Plan {
  tracked: boolean;
  build?: string;
  archive?: string;
}

const text = z.string().check(z.regex(/\S/));
const stage = z.nullish(z.object({ prompt: text }));
const schema = z.object({
  stages: z.nullish(
    z.object({
      plan: z.nullish(z.object({ documents: z.array(z.object({ name: text, prompt: text })) })),
      build: stage,
      archive: stage,
    }),
  ),
  metadata: z.nullish(z.object({ tracked: z.nullish(z.boolean()) })),
});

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
  if (document instanceof SyntaxFault) {
    if (source.isUtf8 && !/\b(?:stages|metadata)["']? ?[:：]/.test(source.text)) return foreign;
    const { message, fix, offset } = document;
    return { tracked: false, faults: [{ rule, message, fix, field: "syntax", place: () => source.placeAt(offset) }] };
  }
  const { value } = document;
  if (!isRecord(value) || !("stages" in value || "metadata" in value)) return foreign;
  const tracked = isRecord(value.metadata) && value.metadata.tracked === true;
  const { data, error } = schema.safeParse(value);
  if (error) return { tracked, faults: error.issues.map((issue) => schemaFault(document, issue)) };

  const { plan, build, archive } = data.stages ?? {};
  const faults: Fault[] = [];
  if (tracked && plan && !plan.documents.some(({ name }) => name === "task")) {
    const message = 'tasks are tracked, but the plan stage has no document named "task"';
    const fix = 'Add "- name: task" with a prompt to these documents, or set metadata.tracked to false.';
    faults.push(faultAt(document, ["stages", "plan", "documents"], message, fix));
  }
  return { tracked, build: build?.prompt, archive: archive?.prompt, faults };
}

export const readConfig = cachedReader(parseConfig);
