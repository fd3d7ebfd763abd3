import type { Source } from "../../base/source.js";
import { type Line, linesUnder, parseMarkdown, withoutMarkup } from "../../document/markdown.js";
import { cachedReader } from "../files.js";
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
  heading: Line;
  lines: Line[];
}

interface Breakpoint extends Step {
  items: Map<Label, Item>;
}

export interface Process {
  source: Source;
  title: string | undefined;
  sections: Map<string, Section>;
  capsule: Section | undefined;
  /** The first heading after the title. */
  opening: Line | undefined;
  steps: Step[];
  breakpoints: Breakpoint[];
  /** Not begun, or begun and not done. Here [v] is done and [x] is cancelled. */
  open: Step[];
}

function parseProcess(source: Source): Process {
  const lines = source.isUtf8 ? parseMarkdown(source) : [];
  const headings = lines.filter(({ level }) => level);
  const [top] = headings;
  const isTitle = top?.level === 1 && !SECTIONS.恢复胶囊.test(top.text);
  const sections = new Map<string, Section>();
  for (const [name, pattern] of Object.entries(SECTIONS)) {
    const heading = headings.slice(Number(isTitle)).find(({ text }) => pattern.test(text));
    if (heading) sections.set(name, { heading, lines: linesUnder(lines, lines.indexOf(heading)) });
  }

  const listed = sections.get("步骤列表")?.lines ?? lines;
  const steps: Step[] = [];
  const breakpoints: Breakpoint[] = [];
  listed.forEach((line, index) => {
    const step = stepAt(source, listed, index);
    if (step) steps.push(step);
    if (step?.mark === "~")
      breakpoints.push({ ...step, items: itemsIn([line, ...linesUnder(listed, index)], BREAKPOINT_LABELS) });
  });
  return {
    source,
    title: isTitle ? withoutMarkup(top.text) : undefined,
    sections,
    capsule: sections.get("恢复胶囊"),
    opening: headings[Number(isTitle)],
    steps,
    breakpoints,
    open: steps.filter(({ mark }) => mark !== "v" && mark !== "x"),
  };
}

export const readProcess = cachedReader(parseProcess);
