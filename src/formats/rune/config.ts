import * as z from "zod/mini";
import { recallOrRead } from "../../base/cache.js";
import type { Problem } from "../../base/rule.js";
import type { Source } from "../../base/source.js";
import { shown } from "../../base/text.js";
import { isRecord } from "../../base/values.js";
import { type DataPath, type Document, ParseError, placeOf } from "../../document/document.js";
import { parseDocument, syntaxProblem } from "../../document/parse.js";
import type { FormatInput, Skipped } from "../adapter.js";
import { anotherTools, cachedReader } from "../files.js";
import { inRune } from "./format.js";

export interface RuneConfig extends Partial<Skipped> {
  isTracked: boolean;
  /** The prompts of these stages. */
  build?: string;
  archive?: string;
  problems: Problem[];
}

const text = z.string().check(z.regex(/\S/));
const stage = z.nullish(z.object({ prompt: text }));
const plan = z.nullish(z.object({ documents: z.array(z.object({ name: text, prompt: text })) }));
const schema = z.object({
  stages: z.nullish(z.object({ plan, build: stage, archive: stage })),
  metadata: z.nullish(z.object({ tracked: z.nullish(z.boolean()) })),
});

const WANTED: Record<string, string> = { boolean: "true or false", array: "a list", object: "a map of keys" };

function problemAt(document: Document, path: DataPath, message: string, fix: string): Problem {
  return { message, fix, field: path.join("."), place: () => placeOf(document, path) };
}

function schemaProblem(document: Document, issue: z.core.$ZodIssue): Problem {
  const path = issue.path as DataPath;
  const wanted = (issue.code === "invalid_type" && WANTED[issue.expected]) || "text that is not blank";
  const name = shown(path.join("."));
  return document.nodeAt(path)
    ? problemAt(document, path, `${name} must be ${wanted}`, `Write ${wanted}.`)
    : problemAt(document, path, `${name} is missing`, `Add "${path.at(-1)}": ${wanted}.`);
}

async function parseConfig(source: Source): Promise<RuneConfig> {
  const foreign = { ...anotherTools(source.path, 'neither "stages" nor "metadata"'), isTracked: false, problems: [] };
  const document = await parseDocument(source);
  if (document instanceof ParseError) {
    if (source.isUtf8 && !/\b(?:stages|metadata)["']? ?[:：]/.test(source.text)) return foreign;
    return { isTracked: false, problems: [syntaxProblem(source, document)] };
  }
  const { value } = document;
  if (!isRecord(value) || !("stages" in value || "metadata" in value)) return foreign;
  const tracks = isRecord(value.metadata) && value.metadata.tracked === true;
  const { data, error } = schema.safeParse(value);
  const problems = error?.issues.map((issue) => schemaProblem(document, issue)) ?? [];
  const { plan, build, archive } = data?.stages ?? {};
  if (tracks && plan && !plan.documents.some(({ name }) => name === "task")) {
    const message = 'tasks are tracked, but the plan stage has no document named "task"';
    const fix = 'Add "- name: task" with a prompt to these documents, or set metadata.tracked to false.';
    problems.push(problemAt(document, ["stages", "plan", "documents"], message, fix));
  }
  return { isTracked: tracks, build: build?.prompt, archive: archive?.prompt, problems };
}

/** A valid config is cached on disk, as the YAML parser would add a quarter to a hook's time. */
export const readRuneConfig = cachedReader((source) =>
  recallOrRead("rune-config", source, parseConfig, ({ problems, note }) => problems.length === 0 && !note),
);

export const configOf = ({ snapshot, setting }: FormatInput) =>
  readRuneConfig(snapshot, inRune(setting, "config.yaml"));

/** Without a config, tasks are tracked. */
export const isTracked = async (input: FormatInput) => (await configOf(input))?.isTracked ?? true;
