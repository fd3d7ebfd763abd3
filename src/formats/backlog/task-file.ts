import type { Problem } from "../../base/rule.js";
import { Source } from "../../base/source.js";
import { isRecord } from "../../base/values.js";
import { cutValueProblems } from "../../document/cut-values.js";
import { type DataPath, ParseError } from "../../document/document.js";
import { linesUnder, type MarkdownLine } from "../../document/markdown.js";
import { parseDocument, syntaxProblem } from "../../document/parse.js";
import { markdownReader } from "../markdown.js";
import { isTicked, stepsIn } from "../steps.js";
import { wording } from "../tasks.js";

/** What one file says. Its ids and its status are as written. */
export interface TaskFile {
  source: Source;
  /** The front matter. */
  data: Record<string, unknown>;
  description: string | undefined;
  criteria: { text: string; isMet: boolean }[];
  syntaxErrors: Problem[];
}

const FRONT_MATTER = /^\ufeff?---[ \t]*\r?\n[\s\S]*?\n(?=---)/;
/** The tool quotes these values before it parses them, so `reporter: @name` is fine. */
const PEOPLE = /(?<=^(?:assignee|reporter):[^'"\n]{0,200})@/gm;
const SIMPLE_FIELD = /^(id|title|status): *["']?(.*?)["']?\r?$/gm;
const ID_KEYS = ["id", "parent_task_id", "dependencies"];

async function readFrontMatter(source: Source, text: string): Promise<Pick<TaskFile, "data" | "syntaxErrors">> {
  const document = await parseDocument(new Source(`${source.path}.yaml`, text.replace(PEOPLE, "_")));
  if (document instanceof ParseError) {
    // The plainest fields still tell which task it is, so that it does not count as lost.
    const data = Object.fromEntries([...text.matchAll(SIMPLE_FIELD)].map(([, key, value]) => [key, value]));
    return { data, syntaxErrors: [syntaxProblem(source, document)] };
  }
  const data = isRecord(document.value) ? { ...document.value } : {};
  // YAML reads the id 100.10 as the number 100.1.
  const asWritten = (value: unknown, path: DataPath): unknown => {
    if (Array.isArray(value)) return value.map((item, index) => asWritten(item, [...path, index]));
    const node = typeof value === "number" ? document.nodeAt(path) : undefined;
    return node ? text.slice(node.start, node.end) : value;
  };
  for (const key of ID_KEYS) if (key in data) data[key] = asWritten(data[key], [key]);
  const syntaxErrors = cutValueProblems(document)
    .filter(({ path }) => path[0] === "title")
    .map((problem) => ({ ...problem, place: () => ({ ...problem.place?.(), file: source.path }) }));
  return { data, syntaxErrors };
}

function section(lines: readonly MarkdownLine[], heading: RegExp): MarkdownLine[] {
  const index = lines.findIndex(({ level, text }) => level === 2 && heading.test(text));
  return index < 0 ? [] : linesUnder(lines, index);
}

/** Undefined for a file without front matter, which the tool does not take for a task either. */
export const readTaskFile = markdownReader(async ({ source, lines, problem }): Promise<TaskFile | undefined> => {
  const frontMatter = FRONT_MATTER.exec(source.text)?.[0];
  if (frontMatter === undefined && source.isUtf8) return undefined;
  const { data, syntaxErrors } = await readFrontMatter(source, frontMatter ?? "");
  const description = section(lines, /^description$/i).map(({ text }) => text.replace(/^\[.\] /, ""));
  const criteria = stepsIn(source, section(lines, /acceptance criteria/i)).map((step) => ({
    text: wording(step.text.replace(/^#\d+ /, "")) ?? "",
    isMet: isTicked(step),
  }));
  return {
    source,
    data,
    description: wording(description.join(" ")),
    criteria,
    syntaxErrors: (problem ? [problem] : syntaxErrors).map((each) => ({ ...each, field: String(data.id) })),
  };
});
