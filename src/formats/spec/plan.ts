import { quoted, shown } from "../../base/text.js";
import { folderOf, nameOf, pathIn } from "../../snapshot/snapshot.js";
import { inNaturalOrder, notUtf8 } from "../files.js";
import type { Fault, Plan, Version } from "../format.js";
import { atStep, type Step, wrongMark } from "../steps.js";
import { type Part, readPart, type SpecStep, type SpecTask } from "./part.js";
import { MAIN_NAME, PLAN_NAME } from "./paths.js";
import { checkbox, order, taskNumber } from "./rules.js";

export interface SpecPlan extends Plan {
  path: string;
  title: string | undefined;
  /** In the order of work. */
  tasks: SpecTask[];
  steps: Placed[];
}

export interface Placed {
  task: SpecTask;
  step: SpecStep;
}

export const isTicked = ({ mark }: Step) => mark === "x";
export const isOpen = ({ mark }: Step) => mark === " ";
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

function* repeatedNumbers({ source, tasks }: Part): Generator<Fault> {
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
      field: `${source.path} ${task.number}`,
      place: () => source.placeAt(task.heading.start),
    };
  }
}

/** One for a plan, as all that follows the first open step has the same cause. */
function earlyTick(placed: Placed[]): Fault[] {
  const at = placed.findIndex(({ step }) => isOpen(step));
  const open = placed[at];
  if (!open) return [];
  // A step stays open until its own sub-steps are done.
  const isInside = ({ task, step }: Placed) => task === open.task && step.start < (open.step.line.item?.end ?? 0);
  const early = placed.slice(at).find((each) => isTicked(each.step) && !isInside(each));
  if (!early) return [];
  const { task, step } = early;
  const what =
    task === open.task
      ? `its ${step.kind === "check" ? "check" : "later step"} ${quoted(step.text)} is ticked`
      : `${labelOf(task)} is begun`;
  const message = `${labelOf(open.task)}: ${quoted(open.step.text)} is open, but ${what}`;
  const fix = "Finish and tick the open step first, or move it to where it belongs.";
  return [{ rule: order, message, fix, field: `${open.step.source.path} ${open.task.number}`, ...atStep(step) }];
}

/** By its main file, a plan with all its parts; by a part, that file alone. */
export async function readPlan({ snapshot }: Version, path: string): Promise<SpecPlan | undefined> {
  const folder = folderOf(path);
  const others =
    nameOf(path) === MAIN_NAME ? [...(await snapshot.list(folder)).keys()].filter((name) => name !== MAIN_NAME) : [];
  const names = [nameOf(path), ...others.sort(inNaturalOrder)].filter((name) => PLAN_NAME.test(name));
  const parts = (await Promise.all(names.map((name) => readPart(snapshot, pathIn(folder, name))))).filter(
    (part) => part !== undefined,
  );
  if (parts.length === 0) return undefined;

  const tasks = tasksOf(parts);
  const steps: Placed[] = [];
  for (const task of tasks) for (const step of task.steps) steps.push({ task, step });
  const oddSteps = steps.filter(({ step }) => !isOpen(step) && !isTicked(step));
  const faults = [
    ...parts.filter(({ source }) => !source.isUtf8).map(({ source }) => ({ rule: checkbox, ...notUtf8(source) })),
    ...oddSteps.map(({ step }) => ({
      rule: checkbox,
      ...wrongMark(step, "Write [ ] while it is open, and [x] when it is done."),
    })),
    ...(steps.length > 0 ? parts.flatMap((part) => [...repeatedNumbers(part)]) : []),
    ...earlyTick(steps),
  ];
  return { path, title: parts[0]?.title, tasks, steps, faults };
}
