import type { Source } from "../../base/source.js";
import { type MarkdownLine, withoutMarkup } from "../../document/markdown.js";
import { type MarkdownFile, markdownReader } from "../markdown.js";
import { type Step, stepAt } from "../steps.js";

export interface SpecStep extends Step {
  kind: "work" | "check";
  task: SpecTask;
}

export interface SpecTask {
  source: Source;
  heading: MarkdownLine;
  /** The closing "Acceptance Task" has none. */
  number: number | undefined;
  name: string;
  steps: SpecStep[];
  /** What stands under 涉及文件. */
  fileLines: string[];
  /** What stands under the labels of its checks. */
  checkLines: MarkdownLine[];
}

/** One file of a plan. */
export interface Part extends Omit<MarkdownFile, "lines"> {
  title: string | undefined;
  tasks: SpecTask[];
}

const DEEPEST_TASK = 3;
const TASK = /^[^\w\u4e00-\u9fff]{0,4}(?:task ?([\d０-９]{1,9})|acceptance task) ?(?:[:：](.*)|$)/i;
const LABEL = /^(?:\*\*|__)([^*_]{1,60})(?:\*\*|__)/;
const CHECKS = /^(?:检查步骤|端到端验证|end-to-end verification)/i;
const KNOWN_LABEL = /^(?:执行步骤|检查步骤|端到端验证|end-to-end verification|涉及文件)/i;

/** A bold label or a lower heading, which says what follows. Inside a list, only the method's own labels do. */
function labelOn({ text, level, item }: MarkdownLine, isInList: boolean): string | undefined {
  const label = (level ? withoutMarkup(text) : LABEL.exec(text)?.[1])?.trim();
  return label && (item || isInList) ? KNOWN_LABEL.exec(label)?.[0] : label;
}

function parsePart({ source, lines, problem }: MarkdownFile): Part {
  const tasks: SpecTask[] = [];
  let task: SpecTask | undefined;
  let title: string | undefined;
  let [label, listEnd] = ["", 0];
  lines.forEach((line, index) => {
    const { level, text, item } = line;
    const match = level && level <= DEEPEST_TASK ? TASK.exec(withoutMarkup(text).replace(/\s+/g, " ")) : null;
    if (match) {
      const [, digits, name = ""] = match;
      const number = digits === undefined ? undefined : Number(digits.normalize("NFKC"));
      task = { source, heading: line, number, name: name.trim(), steps: [], fileLines: [], checkLines: [] };
      tasks.push(task);
      label = "";
      return;
    }
    if (level === 1) title ??= text;
    if (level && level <= (task?.heading.level ?? 0)) task = undefined;
    if (!task) return;

    const own = labelOn(line, line.start < listEnd);
    label = own ?? label;
    listEnd = Math.max(listEnd, item?.end ?? 0);
    if (CHECKS.test(label)) task.checkLines.push(line);
    const step = stepAt(source, lines, index);
    if (step) task.steps.push(Object.assign(step, { kind: CHECKS.test(label) ? "check" : "work", task } as const));
    else if (label.startsWith("涉及文件") && !level && (item || own))
      task.fileLines.push(own ? text.replace(LABEL, "").replace(/^[:：]/, "") : text);
  });
  return { source, problem, title, tasks };
}

export const readPart = markdownReader(parsePart);
