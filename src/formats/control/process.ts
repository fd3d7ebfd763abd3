import type { Source } from "../../base/source.js";
import { linesUnder, type MarkdownLine, withoutMarkup } from "../../document/markdown.js";
import { type MarkdownFile, markdownReader } from "../markdown.js";
import { type Step, stepAt } from "../steps.js";
import { type Item, itemsIn, type Label } from "./items.js";

export const SECTIONS = {
  恢复胶囊: /恢复胶囊|resume capsule/i,
  步骤列表: /步骤列表|^[^a-z]*step(?:s| list)\b/i,
  研究发现: /研究发现|^[^a-z]*(?:research )?findings/i,
  错误记录: /错误记录|^[^a-z]*error(?:s| log)/i,
};
export const BREAKPOINT_LABELS: Label[] = ["当前产物", "下一步", "涉及文件"];

interface Section {
  heading: MarkdownLine;
  lines: MarkdownLine[];
}

interface Breakpoint extends Step {
  items: Map<Label, Item>;
}

export interface Process extends Omit<MarkdownFile, "lines"> {
  title: string | undefined;
  sections: Map<string, Section>;
  capsule: Section | undefined;
  /** The first heading after the title. */
  opening: MarkdownLine | undefined;
  steps: Step[];
  breakpoints: Breakpoint[];
  open: Step[];
}

/** Here [v] is done and [x] is cancelled. */
export const isClosedStep = ({ mark }: Step) => mark === "v" || mark === "x";

/** The lines that a step holds. One that is no list item holds those up to the next step. */
function notesOf(source: Source, lines: readonly MarkdownLine[], index: number): MarkdownLine[] {
  if (lines[index]?.item) return linesUnder(lines, index);
  let end = index + 1;
  while (end < lines.length && !lines[end]?.level && !stepAt(source, lines, end)) end++;
  return lines.slice(index + 1, end);
}

function parseProcess({ source, lines, problem }: MarkdownFile): Process {
  const headings = lines.filter(({ level }) => level);
  const [top] = headings;
  const isTitle = top?.level === 1 && !SECTIONS.恢复胶囊.test(top.text);
  const starts = Object.values(SECTIONS).map((name) =>
    headings.slice(Number(isTitle)).find(({ text }) => name.test(text)),
  );
  const sections = new Map<string, Section>();
  Object.keys(SECTIONS).forEach((name, index) => {
    const heading = starts[index];
    if (!heading) return;
    // Under a level-1 capsule heading stands the whole file. Steps are never cut short, as an open one might be missed.
    const isEnd = (line: MarkdownLine) =>
      name === "恢复胶囊" && (starts.includes(line) || (heading.level === 1 && line.level === 2));
    const under = linesUnder(lines, lines.indexOf(heading));
    const end = under.findIndex(isEnd);
    sections.set(name, { heading, lines: end < 0 ? under : under.slice(0, end) });
  });

  const listed = sections.get("步骤列表")?.lines ?? lines;
  const steps: Step[] = [];
  const breakpoints: Breakpoint[] = [];
  listed.forEach((line, index) => {
    const step = stepAt(source, listed, index);
    if (step) steps.push(step);
    if (step?.mark === "~")
      breakpoints.push({ ...step, items: itemsIn([line, ...notesOf(source, listed, index)], BREAKPOINT_LABELS) });
  });
  return {
    source,
    problem,
    title: isTitle ? withoutMarkup(top.text) : undefined,
    sections,
    capsule: sections.get("恢复胶囊"),
    opening: headings[Number(isTitle)],
    steps,
    breakpoints,
    open: steps.filter((step) => !isClosedStep(step)),
  };
}

export const readProcess = markdownReader(parseProcess);
