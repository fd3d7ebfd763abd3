import type { Source } from "../../base/source.js";
import { type Line, parseMarkdown } from "../../document/markdown.js";
import type { Status } from "../../model/status.js";
import { NO_ID, type Task } from "../../model/task.js";
import { TaskList } from "../../model/task-list.js";
import { folderOf, nameOf, pathIn } from "../../snapshot/snapshot.js";
import type { Adapter, Skipped } from "../adapter.js";
import { anotherTools, cachedReader, foldersIn } from "../files.js";
import { markdownProblem } from "../markdown-lists.js";
import { type Step, stepAt } from "../steps.js";
import { taskOf, wording } from "../tool-lists.js";
import { type Checklist, type Dialect, FILE_NAME, homesOf } from "./formats.js";

/** A task's box, with what stands under it. */
interface Item {
  step: Step;
  id: string;
  /** What follows the id. */
  text: string;
  parent: string | undefined;
  details: string[];
  criteria: { text: string; isMet: boolean }[];
}

const BOX_LINE = /^([ \t]*)(?:[-*+]|\d{1,9}[.)])[ \t]*(\[.*)/gm;
/** Labels for running in parallel and for the user story. */
const LABELS = /^(?:\s*(?:\[(?:P|US\d+)\]|\(P\)))+/;
/** A star after the box or after the number. */
const OPTIONAL_MARK = /^([\d.]*)\\?\*(?=\s)/;
const OPTIONAL = new RegExp(`${OPTIONAL_MARK.source}|[([]optional[)\\]]|^(?:\\S+ )?optional:`, "i");
const DEPENDS_ON = /[(（]depends on:? ((?:T\d+[a-z]?(?:, and |, ?| and | ?[-–] ?)?)+)[)）]/i;

/** The file's lines, and the boxes that Markdown takes for code or a comment. */
function withBoxesInCode({ text }: Source, lines: Line[]): Line[] {
  const starts = new Set(lines.map(({ start }) => text.lastIndexOf("\n", start) + 1));
  const hidden = [...text.matchAll(BOX_LINE)].filter(({ index }) => !starts.has(index));
  const boxes = hidden.map(({ 0: whole, 1: indent = "", 2: rest = "", index }): Line => {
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

function itemsIn(source: Source, dialect: Dialect): Item[] {
  const lines = dialect.readsCode ? withBoxesInCode(source, parseMarkdown(source)) : parseMarkdown(source);
  const items: Item[] = [];
  const ids = new Set<string>();
  /** The items that the current line lies in, the outermost first. */
  const around: Item[] = [];
  let stepEnd = 0;
  for (const [index, line] of lines.entries()) {
    if (line.start < stepEnd) continue;
    while (around.length > 0 && line.start >= (around.at(-1)?.step.line.item?.end ?? 0)) around.pop();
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
      outer.criteria.push({ text: words.slice(numbering.length).trim(), isMet: step.mark.trim() === "x" });
    if (id !== NO_ID || !(outer || dialect.withoutIds)) {
      // Kiro often leaves 2.1 unindented below 2.
      const prefix = id.slice(0, Math.max(0, id.lastIndexOf(".")));
      const parent = outer?.id || (ids.has(prefix) ? prefix : undefined);
      const item = { step, id, text: words.slice(numbering.length), parent, details: [], criteria: [] };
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

function readTask({ step, id, text, parent, ...under }: Item, ids: readonly string[], archived: boolean): Task {
  const mark = step.mark.trim();
  const status: Status = mark === "x" ? "Done" : mark === "-" || mark === "~" ? "InProgress" : "InSpec";
  const title = wording(text.replace(LABELS, "").replace(DEPENDS_ON, ""));
  const details = under.details.flatMap((detail) => wording(detail) ?? []);
  const { criteria } = under;
  return taskOf({
    id,
    title,
    status,
    writtenStatus: status === "Done" ? "ticked" : status === "InSpec" ? "unticked" : "in progress",
    blockedBy: blockersIn(text, ids),
    parent,
    requirement: { text: title, details, criteria: criteria.map(({ text }) => text) },
    criteria,
    isOptional: OPTIONAL.test(step.text),
    archived,
    data: { id, text: step.text, mark: step.mark, parent, details, criteria },
  });
}

function readChecklist(format: Checklist, source: Source): TaskList[] | Skipped {
  const { dialect } = format;
  const { path } = source;
  const problem = markdownProblem(source);
  const items = source.isUtf8 ? itemsIn(source, dialect) : [];
  if (dialect.withoutIds && source.isUtf8 && items.length === 0) return anotherTools(path, dialect.withoutIds);
  const ids = items.map(({ id }) => id);
  const archived = nameOf(folderOf(folderOf(path))) === dialect.archive;
  const starts = new Map(problem ? [] : items.map((item) => [readTask(item, ids, archived), item.step.line.start]));
  return [
    new TaskList({
      format,
      path,
      tasks: [...starts.keys()],
      syntaxErrors: problem ? [problem] : [],
      locate: (task) => source.placeAt(starts.get(task) ?? 0),
    }),
  ];
}

export function checklistAdapter(format: Checklist): Adapter {
  const { dialect } = format;
  const readList = cachedReader((source) => readChecklist(format, source));
  return {
    async find({ snapshot, setting, changed }) {
      if (changed) return [...changed];
      const homes = homesOf(dialect, setting).flatMap((home) =>
        dialect.archive ? [home, pathIn(home, dialect.archive)] : home,
      );
      const listsIn = async (home: string) =>
        (await foldersIn(snapshot, home)).map((name) => pathIn(home, `${name}/${FILE_NAME}`));
      return (await Promise.all(homes.map(listsIn))).flat();
    },
    read: async ({ snapshot }, path) => (await readList(snapshot, path)) ?? [],
  };
}
