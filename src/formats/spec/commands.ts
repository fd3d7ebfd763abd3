import type { Answer, Piece } from "../../base/answer.js";
import { CannotCheck } from "../../base/errors.js";
import { segments } from "../../base/path-set.js";
import { counted, quoted, shellWord, shown } from "../../base/text.js";
import { statusNamed } from "../../model/status.js";
import { folderOf, nameOf } from "../../snapshot/snapshot.js";
import { progress, refusalFor, rows } from "../answers.js";
import { type Desk, edited, noSuch, TurnedDown } from "../desk.js";
import { marked, whereIs } from "../steps.js";
import { filesOn, type SpecTask } from "./part.js";
import { isFeatureFolder } from "./paths.js";
import { isOpen, isTicked, labelOf, type Placed, readPlan, type SpecPlan } from "./plan.js";
import { checkbox } from "./rules.js";
import { planPaths } from "./workspace.js";

const NEWEST_SHOWN = 3;

const nameOfPlan = (path: string) => nameOf(folderOf(path));
const stepsOf = ({ steps }: SpecPlan) => steps.map(({ step }) => step);
const headingOf = (task: SpecTask) => shown(task.name ? `${labelOf(task)}: ${task.name}` : labelOf(task), 200);

async function newest(desk: Desk, most: number, counts = (_: SpecPlan) => true): Promise<SpecPlan[]> {
  const plans: SpecPlan[] = [];
  for (const path of await planPaths(desk)) {
    const plan = plans.length < most ? await readPlan(desk, path) : undefined;
    if (plan && counts(plan)) plans.push(plan);
  }
  return plans;
}

/** By any path that holds its folder, or by a part of its name that no other plan has. */
async function planNamed(desk: Desk, name: string): Promise<SpecPlan> {
  const paths = await planPaths(desk);
  const folder = segments(name).findLast(isFeatureFolder) ?? name;
  const exact = paths.filter((path) => nameOfPlan(path).normalize() === folder);
  const found = exact.length > 0 ? exact : paths.filter((path) => nameOfPlan(path).includes(folder));
  const plan = found.length === 1 ? await readPlan(desk, found[0] as string) : undefined;
  if (!plan)
    throw noSuch(found.length > 1 ? "single plan" : "plan", name, (found.length > 1 ? found : paths).map(nameOfPlan));
  return plan;
}

/** The first open box. One with an unknown mark before it might be the real resume point. */
function resumePoint(plan: SpecPlan): Placed | undefined {
  const point = plan.steps.find(({ step }) => !isTicked(step));
  const fault = plan.faults.find(({ rule }) => rule === checkbox);
  if (fault && !(point && isOpen(point.step))) throw refusalFor(fault);
  return point;
}

/** A task without boxes counts as finished once the work has passed it. */
function summaryOf(plan: SpecPlan) {
  const { path, title, tasks } = plan;
  const reached = tasks.findIndex(({ steps }) => !steps.every(isTicked));
  const isProse = stepsOf(plan).length === 0;
  const finished = tasks.filter(({ steps }, index) =>
    steps.length > 0 ? steps.every(isTicked) : !isProse && (reached < 0 || index < reached),
  );
  return { name: nameOfPlan(path), file: path, title, finished: finished.length, total: tasks.length, prose: isProse };
}

export async function status(desk: Desk): Promise<Answer> {
  const plans = (await newest(desk, NEWEST_SHOWN)).map(summaryOf);
  const lines = plans.map(({ name, finished, total, prose }): Piece[] => [
    `  ${shown(name)}  `,
    prose ? ["dim", "no checkboxes"] : progress(finished, total, "tasks finished"),
  ]);
  return {
    lines: [[["bold", plans.length > 0 ? "Spec plans, the newest first" : "There is no spec plan."]], ...lines],
    data: { plans },
  };
}

export async function next(desk: Desk, { name }: { name?: string }): Promise<Answer> {
  const isUnfinished = (plan: SpecPlan) => stepsOf(plan).some(isOpen);
  const [plan] = name === undefined ? await newest(desk, 1, isUnfinished) : [await planNamed(desk, name)];
  if (!plan) return { lines: [[["green", "No spec plan has an open step."]]], data: { task: null } };
  const summary = summaryOf(plan);
  const title: Piece[] = [
    ["bold", shown(plan.title ?? summary.name, 200)],
    ["dim", `  ${shown(plan.path, 200)}`],
  ];
  const point = resumePoint(plan);
  if (!point)
    return {
      lines: [title, [summary.prose ? "It has no checkboxes." : "Every step is done."]],
      data: { task: null, ...summary },
    };

  const { task, step } = point;
  const started = stepsOf(plan).some(isTicked);
  const files = [...new Set(plan.tasks.flatMap((each) => each.fileLines.flatMap(filesOn)))];
  const where = whereIs(step);
  const overview = started
    ? [[progress(summary.finished, summary.total, "tasks finished")]]
    : [[`Not begun: ${counted(summary.total, "task")}, ${counted(files.length, "file")}`], ...rows(files)];
  const lines: Piece[][] = [
    title,
    ...overview,
    [["bold", started ? "Resume at " : "Start with "], headingOf(task)],
    [`  ${step.kind} step: ${shown(step.text, 300)}`, ["dim", `  ${shown(nameOf(where.file))}:${where.line}`]],
    [["dim", `When it is done: dtask-lint move ${shellWord(folderOf(plan.path))} Done --plan spec`]],
  ];
  const data = { id: task.number ?? null, title: task.name, step: step.text, kind: step.kind, ...where };
  return { lines, data: { task: data, ...summary, started, files } };
}

export async function move(desk: Desk, request: { target: string; status: string }): Promise<Answer> {
  if (statusNamed(request.status) !== "Done")
    throw new CannotCheck(
      `a step moves only to Done, not to ${quoted(request.status)}`,
      "Run: dtask-lint move <plan> Done",
    );
  const plan = await planNamed(desk, request.target);
  const point = resumePoint(plan);
  if (!point) throw new TurnedDown(`${shown(plan.path, 200)} has no open step`, "See dtask-lint next --plan spec.");
  const { task, step } = point;
  await desk.write([edited(step.source, [marked(step, "x")])]);
  const following = stepsOf(plan).find((each) => each !== step && isOpen(each));
  return {
    lines: [
      [["green", "Ticked "], `${labelOf(task)}: ${shown(step.text, 200)}`],
      [following ? `Next: ${shown(following.text, 200)}` : "No step is open now."],
    ],
    data: {
      task: { id: task.number ?? null, title: task.name, step: step.text, ...whereIs(step) },
      next: following?.text ?? null,
    },
  };
}
