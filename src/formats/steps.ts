import type { Problem } from "../base/rule.js";
import type { Source } from "../base/source.js";
import { listed, quoted, shown } from "../base/text.js";
import { once } from "../base/values.js";
import type { Span } from "../document/document.js";
import type { Edit } from "../document/edit.js";
import type { MarkdownLine } from "../document/markdown.js";
import type { Task } from "../model/task.js";
import { type ListParts, TaskList } from "../model/task-list.js";
import { taskOf, wording } from "./tasks.js";

/** A list item with a checkbox. The span is what stands between the brackets. */
export interface Step extends Span {
  source: Source;
  /** The first and the last line of its text. */
  line: MarkdownLine;
  last: MarkdownLine;
  /** In lower case and half width; a space when open. */
  mark: string;
  text: string;
}

// Not a link, "[a](b)"; a citation, "[1]"; or a label, "[高]".
const BOX = /^[[［【]( {0,3}| ?[^\s\d\]］】\u4e00-\u9fff]\ufe0f? ?)[\]］】]/u;
const LINK = /^\[[^ x]?\][([]|^\[x\]\([^\s)]*[./#]/i;

// What people type in place of a list item: "-[ ] a", "•[ ] a", "1、[ ] a", or the box alone.
const LOOSE_BULLET = /^(?:[-*+•·●○◦▪・–—]|\d{1,4}[.)、．）])? *(?=[[［【][ xv~][\]］】])/i;
const NUMBER_BEFORE = /\d[.)]\s+$/;

/** Where in the line's text a box may start. */
function boxOffset({ item, level, text }: MarkdownLine): number | undefined {
  return item ? 0 : level ? undefined : LOOSE_BULLET.exec(text)?.[0].length;
}

/** "[A] first option" and "[P] in parallel" start with a tag. So does "[a] …" in a numbered or nested list. */
function isTag(mark: string, { text }: Source, { item, start }: MarkdownLine): boolean {
  if (!/^[a-uwyz]$/i.test(mark)) return false;
  return mark < "a" || item?.depth !== 0 || NUMBER_BEFORE.test(text.slice(Math.max(0, start - 8), start));
}

// A bold label or another box straight below a step starts something new.
const continuesStep = (line: MarkdownLine | undefined) =>
  line?.continues && !line.text.startsWith("**") && !LOOSE_BULLET.test(line.text);

/** The step that starts on the line at `index`, if one does. */
export function stepAt(source: Source, lines: readonly MarkdownLine[], index: number): Step | undefined {
  const line = lines[index] as MarkdownLine;
  const offset = boxOffset(line);
  if (offset === undefined) return undefined;
  const written = line.text.slice(offset);
  const [box, mark = ""] = BOX.exec(written) ?? [];
  if (box === undefined || LINK.test(written) || isTag(mark.normalize("NFKC"), source, line)) return undefined;
  let text = written.slice(box.length);
  // "- [] text" is a mistyped box; "- []string" is code.
  if (mark === "" && /^\w/.test(text)) return undefined;
  let last = line;
  for (let next = index + 1; continuesStep(lines[next]); next++) {
    last = lines[next] as MarkdownLine;
    text += ` ${last.text}`;
  }
  const start = line.start + offset + 1;
  return {
    source,
    line,
    last,
    start,
    end: start + mark.length,
    mark: mark === " " || mark === "x" ? mark : mark.normalize("NFKC").toLowerCase(),
    text: text.trim(),
  };
}

export function stepsIn(source: Source, lines: readonly MarkdownLine[]): Step[] {
  return lines.map((_, index) => stepAt(source, lines, index)).filter((step) => step !== undefined);
}

export function atStep({ source, line }: Step): Pick<Problem, "place"> {
  return { place: () => source.placeAt(line.start) };
}

/** Not in task control, where [x] cancels a step. */
export const isTicked = ({ mark }: Step) => mark.trim() === "x";

/** A list whose tasks are steps. `partsOf` says what the format makes of each. */
export function stepList<Own extends Step>(
  list: Omit<ListParts, "tasks" | "locate">,
  steps: readonly Own[],
  partsOf: (step: Own, index: number) => Pick<Task, "id" | "status"> & Partial<Task>,
): TaskList {
  const tasks = steps.map((step, index) => {
    const parts = partsOf(step, index);
    const title = step.text.replace(/\s+/g, " ");
    const { requirement = { text: wording(title) } } = parts;
    const writtenStatus = parts.status === "Done" ? "ticked" : "open";
    return taskOf({ title, writtenStatus, requirement, data: { title }, ...parts });
  });
  const stepOf = once(() => new Map(tasks.map((task, index) => [task, steps[index]])));
  const locate = (task: Task) => {
    const step = stepOf().get(task);
    return step?.source.placeAt(step.line.start) ?? { file: list.path };
  };
  return new TaskList({ ...list, tasks, locate });
}

export function settingMark({ start, end }: Step, mark: string): Edit {
  return { start, end, text: mark };
}

export function listTitles(titles: readonly (string | undefined)[]): string {
  return listed(titles.map((title = "") => `"${shown(title, 60)}"`));
}

export function wrongMark(step: Step, fix: string): Problem {
  const written = shown(step.source.text.slice(step.start, step.end));
  const message = `[${written}] is not a step mark, in ${quoted(step.text)}`;
  return { message, fix, field: step.text, ...atStep(step) };
}
