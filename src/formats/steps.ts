import type { RuleInfo } from "../base/rule.js";
import type { Source } from "../base/source.js";
import { listed, quoted, shown } from "../base/text.js";
import type { Span } from "../document/document.js";
import type { Edit } from "../document/edit.js";
import type { Line } from "../document/markdown.js";
import type { Fault } from "./format.js";

/** A list item with a checkbox. The span is what stands between the brackets. */
export interface Step extends Span {
  source: Source;
  /** The first and the last line of its text. */
  line: Line;
  last: Line;
  /** In lower case and half width; a space when open. */
  mark: string;
  text: string;
}

// Not a link, "[a](b)"; a citation, "[1]"; or a label, "[高]".
const BOX = /^[[［【]( {0,3}| ?[^\s\d\]］】\u4e00-\u9fff]\ufe0f? ?)[\]］】]/u;
const LINK = /^\[[^ x]?\][([]|^\[x\]\([^\s)]*[./#]/i;

/** The step that starts on the line at `index`, if one does. */
export function stepAt(source: Source, lines: readonly Line[], index: number): Step | undefined {
  const line = lines[index] as Line;
  const match = line.item && BOX.exec(line.text);
  if (!match || LINK.test(line.text)) return undefined;
  const { 0: box, 1: mark = "" } = match;
  // "- [] text" is a slip; "- []string" is code.
  if (mark === "" && /^\w/.test(line.text.slice(box.length))) return undefined;
  let text = line.text.slice(box.length);
  let last = line;
  // A bold label straight below a step starts something new.
  for (let next = index + 1; lines[next]?.continues && !lines[next]?.text.startsWith("**"); next++) {
    last = lines[next] as Line;
    text += ` ${last.text}`;
  }
  const start = line.start + 1;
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

export function stepsIn(source: Source, lines: readonly Line[]): Step[] {
  return lines.map((_, index) => stepAt(source, lines, index)).filter((step) => step !== undefined);
}

export function atStep({ source, line }: Step): Pick<Fault, "place"> {
  return { place: () => source.placeAt(line.start) };
}

export function whereIs(step: Step): { file: string; line: number | undefined } {
  return { file: step.source.path, line: step.source.placeAt(step.start).line };
}

export function marked({ start, end }: Step, mark: string): Edit {
  return { start, end, text: mark };
}

export function listSteps(steps: readonly Step[]): string {
  return listed(steps.map(({ text }) => `"${shown(text, 60)}"`));
}

export function wrongMark(rule: RuleInfo, step: Step, fix: string): Fault {
  const written = shown(step.source.text.slice(step.start, step.end));
  const message = `[${written}] is not a step mark, in ${quoted(step.text)}`;
  return { rule, message, fix, field: `${step.source.path} ${step.text}`, ...atStep(step) };
}
