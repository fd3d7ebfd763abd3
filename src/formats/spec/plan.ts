import { folderOf, nameOf, pathIn } from "../../base/paths.js";
import type { RuleProblem } from "../../base/rule.js";
import { quoted, shown } from "../../base/text.js";
import { compareIds, NO_ID } from "../../model/task.js";
import type { TaskList } from "../../model/task-list.js";
import type { Snapshot } from "../../snapshot/snapshot.js";
import { atStep, type Step, stepList, wrongMark } from "../steps.js";
import { MAIN_NAME, PLAN_NAME, SPEC } from "./format.js";
import { type Part, readPart, type SpecStep, type SpecTask } from "./part.js";
import { checkbox, order, taskNumber } from "./rules.js";

export interface SpecPlan extends TaskList {
  title: string | undefined;
  /** The plan's own tasks, in the order of work. */
  headings: SpecTask[];
  steps: SpecStep[];
}

/** A box with any other mark, or with spaces around it, is neither. */
export const isDoneStep = ({ mark }: Step) => mark === "x";
export const isOpenStep = ({ mark }: Step) => mark === " ";
export const labelOf = ({ number }: SpecTask) => (number === undefined ? "Acceptance Task" : `Task ${number}`);

/** A split plan's main file lists the tasks as bare headings, which the other files fill in. */
function tasksOf(parts: Part[]): SpecTask[] {
  const tasks = parts
    .flatMap((part) => part.tasks)
    .filter(({ number, steps }) => number !== undefined || steps.length > 0);
  if (parts.length === 1) return tasks;
  const isInMain = ({ source }: SpecTask) => nameOf(source.path) === MAIN_NAME;
  const filledIn = new Set(tasks.filter((task) => !isInMain(task)).map(({ number }) => number));
  const own = tasks.filter((task) => !isInMain(task) || task.steps.length > 0 || !filledIn.has(task.number));
  // Files that each count from the start keep their own order.
  if (new Set(own.map(({ number }) => number)).size < own.length) return own;
  return own.sort((a, b) => (a.number ?? Number.MAX_VALUE) - (b.number ?? Number.MAX_VALUE));
}

function* repeatedNumbers({ source, tasks }: Part): Generator<RuleProblem> {
  const seen = new Map<number, SpecTask>();
  const free = tasks.reduce((highest, { number = 0 }) => Math.max(highest, number), 0) + 1;
  for (const task of tasks) {
    if (task.number === undefined) continue;
    const first = seen.get(task.number);
    seen.set(task.number, first ?? task);
    if (!first) continue;
    yield {
      rule: taskNumber,
      message: `${labelOf(task)} stands twice in ${shown(nameOf(source.path))}`,
      fix: `The first is on line ${source.placeAt(first.heading.start).line}. Delete one, or number this one anew: ${free} is free.`,
      field: `${nameOf(source.path)} ${task.number}`,
      place: () => source.placeAt(task.heading.start),
    };
  }
}

/** One for a plan, as all that follows the first open step has the same cause. */
function earlyTick(steps: SpecStep[]): RuleProblem[] {
  const at = steps.findIndex(isOpenStep);
  const open = steps[at];
  if (!open) return [];
  // A step stays open until its own sub-steps are done.
  const isInside = ({ task, start }: SpecStep) => task === open.task && start < (open.line.item?.end ?? 0);
  const early = steps.slice(at).find((step) => isDoneStep(step) && !isInside(step));
  if (!early) return [];
  const what =
    early.task === open.task
      ? `its ${early.kind === "check" ? "check" : "later step"} ${quoted(early.text)} is ticked`
      : `${labelOf(early.task)} is begun`;
  const message = `${labelOf(open.task)}: ${quoted(open.text)} is open, but ${what}`;
  const fix = "Finish and tick the open step first, or move it to where it belongs.";
  return [{ rule: order, message, fix, field: String(open.task.number), ...atStep(early) }];
}

/** By its main file, a plan with all its parts; by a part, that file alone. */
export async function readPlan(snapshot: Snapshot, path: string): Promise<SpecPlan[]> {
  const folder = folderOf(path);
  const others = nameOf(path) === MAIN_NAME ? [...(await snapshot.list(folder)).keys()].sort(compareIds) : [];
  const names = [...new Set([nameOf(path), ...others])].filter((name) => PLAN_NAME.test(name));
  const read = await Promise.all(names.map((name) => readPart(snapshot, pathIn(folder, name))));
  const parts = read.filter((part) => part !== undefined);
  if (parts.length === 0) return [];

  const headings = tasksOf(parts);
  const steps = headings.flatMap((task) => task.steps);
  const unreadable = parts.flatMap(({ problem }) => problem ?? []);
  const fix = "Write [ ] while it is open, and [x] when it is done.";
  const oddMarks = steps.filter((step) => !isOpenStep(step) && !isDoneStep(step)).map((step) => wrongMark(step, fix));
  // Both sides of a conflict would seem to be out of order, and to repeat their numbers.
  const checksOrder = steps.length > 0 && unreadable.length === 0;
  const problems = [
    ...[...unreadable, ...oddMarks].map((problem) => ({ ...problem, rule: checkbox })),
    ...(checksOrder ? [...parts.flatMap((part) => [...repeatedNumbers(part)]), ...earlyTick(steps)] : []),
  ];
  const listParts = { format: SPEC, path, filePaths: [folder], problems, isWhole: unreadable.length === 0 };
  const list = stepList(listParts, steps, (step) => ({
    id: String(step.task.number ?? NO_ID),
    section: step.task.name || labelOf(step.task),
    status: isDoneStep(step) ? "Done" : isOpenStep(step) ? "InSpec" : undefined,
  }));
  return [Object.assign(list, { title: parts[0]?.title, headings, steps })];
}
