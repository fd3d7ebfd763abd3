import { folderOf, nameOf, pathIn } from "../../base/paths.js";
import type { Source } from "../../base/source.js";
import type { MarkdownLine } from "../../document/markdown.js";
import type { Status } from "../../model/status.js";
import { NO_ID } from "../../model/task.js";
import type { Adapter } from "../adapter.js";
import { anotherTools, foldersIn } from "../files.js";
import { type MarkdownFile, markdownReader } from "../markdown.js";
import { isTicked, type Step, stepAt, stepList } from "../steps.js";
import { wording } from "../tasks.js";
import { type Checklist, type Dialect, FILE_NAME, KIRO, OPENSPEC, SPECKIT } from "./formats.js";

/** A task's box, with what stands under it. */
interface Item extends Step {
  id: string;
  /** What follows the id. */
  words: string;
  parent: string | undefined;
  details: string[];
  criteria: { text: string; isMet: boolean }[];
}

const STATUS_BY_MARK = new Map<string, Status>([
  ["x", "Done"],
  ["-", "InProgress"],
  ["~", "InProgress"],
]);
const BOX_LINE = /^([ \t]*)(?:[-*+]|\d{1,9}[.)])[ \t]*(\[.*)/gm;
/** Labels for running in parallel and for the user story. */
const LABELS = /^(?:\s*(?:\[(?:P|US\d+)\]|\(P\)))+/;
/** A star after the box or after the number. */
const OPTIONAL_MARK = /^([\d.]*)\\?\*(?=\s)/;
const OPTIONAL = new RegExp(`${OPTIONAL_MARK.source}|[([]optional[)\\]]|^(?:\\S+ )?optional:`, "i");
const DEPENDS_ON = /[(（]depends on:? ((?:T\d+[a-z]?(?:, and |, ?| and | ?[-–] ?)?)+)[)）]/i;

/** The file's lines, and the boxes that Markdown takes for code or a comment. */
function withBoxesInCode({ text }: Source, lines: MarkdownLine[]): MarkdownLine[] {
  const starts = new Set(lines.map(({ start }) => text.lastIndexOf("\n", start) + 1));
  const hidden = [...text.matchAll(BOX_LINE)].filter(({ index }) => !starts.has(index));
  const boxes = hidden.map(({ 0: whole, 1: indent = "", 2: rest = "", index }): MarkdownLine => {
    const end = index + whole.length;
    return {
      text: rest,
      start: end - rest.length,
      end,
      level: 0,
      item: { depth: indent.length, end },
      continues: false,
    };
  });
  return [...lines, ...boxes].sort((a, b) => a.start - b.start);
}

function itemsIn({ source, lines: prose }: MarkdownFile, dialect: Dialect): Item[] {
  const lines = dialect.readsCode ? withBoxesInCode(source, prose) : prose;
  const items: Item[] = [];
  const ids = new Set<string>();
  /** The items that the current line lies in, the outermost first. */
  const around: Item[] = [];
  let stepEnd = 0;
  for (const [index, line] of lines.entries()) {
    if (line.start < stepEnd) continue;
    while (around.length > 0 && line.start >= (around.at(-1)?.line.item?.end ?? 0)) around.pop();
    const outer = around.at(-1);
    const step = stepAt(source, lines, index);
    if (!step) {
      outer?.details.push(`${line.continues ? (outer.details.pop() ?? "") : ""} ${line.text}`);
      continue;
    }
    stepEnd = step.last.end;
    const words = wording(step.text.replace(OPTIONAL_MARK, "$1")) ?? "";
    const [numbering = "", id = NO_ID] = dialect.id.exec(words) ?? [];
    // A sub-task is tied to its parent by ids. Where either has none, its box is a criterion.
    if (outer && [id, outer.id].includes(NO_ID) && !OPTIONAL.test(step.text))
      outer.criteria.push({ text: words.slice(numbering.length).trim(), isMet: isTicked(step) });
    if (id !== NO_ID || !(outer || dialect.withoutIds)) {
      // Kiro often leaves 2.1 unindented below 2.
      const prefix = id.slice(0, Math.max(0, id.lastIndexOf(".")));
      const parent = outer?.id || (ids.has(prefix) ? prefix : undefined);
      const item = { ...step, id, words: words.slice(numbering.length), parent, details: [], criteria: [] };
      if (id !== NO_ID) ids.add(id);
      items.push(item);
      around.push(item);
    }
  }
  return items;
}

/** The ids in "(depends on T010, T012-T014)". A range means the tasks from the one to the other. */
function blockersIn(text: string, ids: readonly string[]): string[] {
  const ranges = DEPENDS_ON.exec(text)?.[1]?.matchAll(/(T\d+[a-z]?)(?: ?[-–] ?(T\d+[a-z]?))?/g) ?? [];
  return [...ranges].flatMap(([, first = "", last]) => {
    if (last === undefined) return first;
    const [from, to] = [ids.indexOf(first), ids.indexOf(last)];
    return from < 0 || to < from ? [first, last] : ids.slice(from, to + 1);
  });
}

function taskParts({ id, mark, text, words, parent, criteria, ...item }: Item, ids: readonly string[]) {
  const status = STATUS_BY_MARK.get(mark.trim()) ?? "InSpec";
  const title = wording(words.replace(LABELS, "").replace(DEPENDS_ON, ""));
  const details = item.details.flatMap((detail) => wording(detail) ?? []);
  return {
    id,
    title,
    status,
    writtenStatus: status === "Done" ? "ticked" : status === "InSpec" ? "unticked" : "in progress",
    blockedBy: blockersIn(words, ids),
    parent,
    requirement: { text: title, details, criteria: criteria.map(({ text }) => text) },
    criteria,
    isOptional: OPTIONAL.test(text),
    data: { id, text, mark, parent, details, criteria },
  };
}

function checklistAdapter(format: Checklist): Adapter {
  const { archive, withoutIds } = format.dialect;
  const readList = markdownReader((file) => {
    const { source, problem } = file;
    const { path } = source;
    const items = itemsIn(file, format.dialect);
    if (withoutIds && source.isUtf8 && items.length === 0) return anotherTools(path, withoutIds);
    const ids = items.map(({ id }) => id);
    const archived = nameOf(folderOf(folderOf(path))) === archive;
    const list = { format, path, syntaxErrors: problem ? [problem] : [] };
    return [stepList(list, problem ? [] : items, (item) => ({ ...taskParts(item, ids), archived }))];
  });
  return {
    async find({ snapshot, setting, changed }) {
      if (changed) return [...changed];
      const homes = format.paths(setting).flatMap((home) => (archive ? [home, pathIn(home, archive)] : home));
      const listsIn = async (home: string) =>
        (await foldersIn(snapshot, home)).map((name) => pathIn(home, `${name}/${FILE_NAME}`));
      return (await Promise.all(homes.map(listsIn))).flat();
    },
    read: ({ snapshot }, path) => readList(snapshot, path),
  };
}

export const speckit = checklistAdapter(SPECKIT);
export const openspec = checklistAdapter(OPENSPEC);
export const kiro = checklistAdapter(KIRO);
