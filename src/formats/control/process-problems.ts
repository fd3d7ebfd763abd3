import { isAbsolute, segments } from "../../base/path-set.js";
import { folderOf, nameOf, pathIn } from "../../base/paths.js";
import type { RuleProblem } from "../../base/rule.js";
import { atTop } from "../../base/source.js";
import { counted, quoted, shellWord } from "../../base/text.js";
import { exists, type Snapshot } from "../../snapshot/snapshot.js";
import { codeSpans } from "../markdown.js";
import { atStep, listTitles, type Step, wrongMark } from "../steps.js";
import type { TaskEntry } from "./entries.js";
import { NONE } from "./items.js";
import { BREAKPOINT_LABELS, type Process, SECTIONS } from "./process.js";
import { breakpoint, mark, sections, unfinished, unlisted } from "./rules.js";

const MARKS = [" ", "~", "v", "x"];
const FILE_NAME = /^[^\s*?{<:]{1,500}(?:\/|\.[a-z]\w{0,9})$/i;

export const taskNameOf = ({ source }: Process) => nameOf(folderOf(source.path));
export const openSteps = ({ open }: Process) =>
  `${counted(open.length, "open step")}: ${listTitles(open.map(({ text }) => text))}`;

/** What the file shows by itself. */
export function* ownProblems(process: Process): Generator<RuleProblem> {
  const { source, capsule, opening } = process;
  const { path } = source;
  const missing = Object.keys(SECTIONS).filter((name) => !process.sections.has(name));
  if (missing.length > 0) {
    const fix = `Add ${missing.map((name) => `"## ${name}"`).join(", ")}.`;
    yield { rule: sections, message: `the file has no section ${missing.join(", ")}`, fix, ...atTop(path) };
  }
  if (capsule && capsule.heading !== opening) {
    const [message, fix] = ["the resume capsule is not the first section", "Move it to the top, below the title."];
    yield { rule: sections, message, fix, field: "first", place: () => source.placeAt(capsule.heading.start) };
  }
  for (const step of process.steps.filter((each) => !MARKS.includes(each.mark)))
    yield { rule: mark, ...wrongMark(step, "Write [ ] not begun, [~] breakpoint, [v] done or [x] cancelled.") };
  for (const point of process.breakpoints) {
    const lacking = BREAKPOINT_LABELS.filter((label) => !point.items.get(label)?.value);
    if (lacking.length === 0) continue;
    const fix = `Add ${lacking.map((label) => `"- ${label}：…"`).join(", ")}, indented below it.`;
    const message = `the breakpoint ${quoted(point.text)} lacks ${lacking.join(", ")}`;
    yield { rule: breakpoint, message, fix, field: `items ${point.text}`, ...atStep(point) };
  }
}

/** Where the file and its entries in TASKS.md disagree. */
export function* listingProblems(process: Process, entries: readonly TaskEntry[]): Generator<RuleProblem> {
  const { path } = process.source;
  const [first] = process.open;
  const name = quoted(taskNameOf(process));
  if (first && entries.length === 0) {
    const message = `the task ${name} has open steps, but no entry in TASKS.md`;
    yield { rule: unlisted, message, fix: "Run dtask-lint --fix to add one.", ...atStep(first) };
  }
  if (first && entries.some(({ status }) => status === "finished")) {
    const fix = "Mark each [v] done or [x] cancelled, or set the status back to 进行中.";
    const message = `the task ${name} is marked finished with ${openSteps(process)}`;
    yield { rule: unfinished, message, fix, ...atStep(first) };
  }
  if (process.breakpoints.length === 0 && entries.some(({ status }) => status === "paused")) {
    const fix = `Run: dtask-lint move ${shellWord(taskNameOf(process))} paused --next "what to do next" --plan control`;
    const message = `the task ${name} is paused, but no step is marked [~]`;
    yield { rule: breakpoint, message, fix, field: "paused", ...(first ? atStep(first) : atTop(path)) };
  }
}

/** The entries of a list that look like paths in the repository. Notes in brackets and line numbers are left out. */
function pathsIn(value: string): string[] {
  const inCode = codeSpans(value);
  const entries = inCode.length > 0 ? inCode : value.replace(/[(（][^()（）]*[)）]|。/g, "").split(/[,，、;；]/);
  const names = entries.map((entry) => entry.trim().replace(/:[\d-]{1,20}$/, ""));
  return NONE.test(value)
    ? []
    : names.filter((name) => FILE_NAME.test(name) && !isAbsolute(name) && !name.includes(".."));
}

export async function goneFiles(snapshot: Snapshot, { source, breakpoints }: Process): Promise<RuleProblem[]> {
  const problems: RuleProblem[] = [];
  for (const { items, start } of breakpoints) {
    const files = items.get("涉及文件");
    for (const name of pathsIn(files?.value ?? "")) {
      const path = segments(name).join("/");
      if ((await exists(snapshot, path)) || (await exists(snapshot, pathIn(folderOf(source.path), path)))) continue;
      const message = `the breakpoint names ${quoted(name)}, which is not there`;
      const fix = "Commit that file too, or bring 涉及文件 up to date.";
      const place = () => source.placeAt(files?.start ?? start);
      problems.push({ rule: breakpoint, message, fix, field: path, place });
    }
  }
  return problems;
}

export function staleCapsule(before: Process, after: Process): RuleProblem[] {
  const capsuleOf = ({ capsule }: Process) => capsule?.lines.map(({ text }) => text).join("\n");
  const textsOf = (steps: Step[]) => new Set(steps.map(({ text }) => text));
  const [oldPoints, oldSteps] = [textsOf(before.breakpoints), textsOf(before.steps)];
  // A breakpoint that is only reworded has not moved.
  const hasLeft = after.steps.some(({ text }) => oldPoints.has(text));
  const moved = after.breakpoints.find(({ text }) => !oldPoints.has(text) && (hasLeft || oldSteps.has(text)));
  if (!moved || oldPoints.size === 0 || !after.capsule || capsuleOf(before) !== capsuleOf(after)) return [];
  const message = `the breakpoint moved to ${quoted(moved.text)}, but the resume capsule did not change`;
  const fix = "Bring 当前阶段, 已完成产物 and 剩余工作 up to date.";
  return [{ rule: breakpoint, message, fix, field: "moved", ...atStep(moved) }];
}

export function deletedUnfinished(before: Process): RuleProblem[] {
  const { path } = before.source;
  if (before.open.length === 0) return [];
  const message = `the task ${quoted(taskNameOf(before))} is deleted with ${openSteps(before)}`;
  const fix = `Restore it. To give it up, run: dtask-lint move ${shellWord(taskNameOf(before))} Cancelled --plan control`;
  return [{ rule: unfinished, message, fix, ...atTop(path) }];
}
