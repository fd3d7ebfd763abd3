import { quoted } from "../../base/text.js";
import { groupBy } from "../../base/values.js";
import type { Fault } from "../format.js";
import { atStep } from "../steps.js";
import { isOpen, isTicked, labelOf, type Placed, type SpecPlan } from "./plan.js";
import { unticked as rule } from "./rules.js";

/** From the surest sign that two steps of one text are the same step, to the least sure: tasks get renumbered and renamed. */
const SIGNS: ((placed: Placed) => string)[] = [
  ({ task, step }) => `${task.number} ${task.name} ${step.kind} ${step.mark}`,
  ({ task }) => `${task.number} ${task.name}`,
  ({ task, step }) => `${task.name || task.number} ${step.mark}`,
  ({ task }) => `${task.name || task.number}`,
  ({ task, step }) => `${task.number} ${step.mark}`,
  ({ task }) => `${task.number}`,
];

const wordsOf = ({ step }: Placed) => step.text.replace(/\s{2,}|[^\S ]/g, " ");

export function untickedSteps(before: SpecPlan, after: SpecPlan | undefined): Fault[] {
  let [old, now] = [before.steps, after?.steps ?? []];
  const ticked = new Set(old.filter(({ step }) => isTicked(step)).map(wordsOf));
  if (ticked.size === 0 || !now.some((placed) => isOpen(placed.step) && ticked.has(wordsOf(placed)))) return [];
  const faults: Fault[] = [];
  for (const sign of SIGNS) {
    const keyOf = (placed: Placed) => `${sign(placed)}\n${wordsOf(placed)}`;
    const spare = groupBy(old.toReversed(), keyOf);
    now = now.filter((placed) => {
      const { task, step } = placed;
      const match = spare.get(keyOf(placed))?.pop();
      if (match && isTicked(match.step) && isOpen(step)) {
        const message = `${labelOf(task)}: ${quoted(step.text)} was done, and is open again`;
        const fix = "Tick it again. If the work must be redone, add a step that says so.";
        faults.push({ rule, message, fix, field: `${step.source.path} ${task.number} ${step.text}`, ...atStep(step) });
      }
      return !match;
    });
    old = [...spare.values()].flatMap((group) => group.reverse());
  }
  return faults;
}
