import { type Piece, rows } from "../../base/answer.js";
import { CannotCheck, Refusal } from "../../base/errors.js";
import { folderOf, nameOf } from "../../base/paths.js";
import { counted, quoted, shellWord, shown } from "../../base/text.js";
import { statusNamed } from "../../model/status.js";
import type { Commands } from "../adapter.js";
import { listNamed } from "../list-names.js";
import { codeSpans } from "../markdown.js";
import { edited } from "../rewrites.js";
import { settingMark } from "../steps.js";
import type { SpecStep } from "./part.js";
import { isDoneStep, isOpenStep, labelOf, type SpecPlan } from "./plan.js";
import { checkbox } from "./rules.js";

const NEWEST_IN_JSON = 3;

/** The names in backticks, or else the text after "新建:" and the like. */
function filesOn(text: string): string[] {
  const inCode = codeSpans(text);
  const names = text.replace(/^[^:：/]{1,12}[:：]/, "").split(/[,，、]/);
  return inCode.length > 0 ? inCode : names.map((name) => name.trim()).filter(Boolean);
}

/** The first open box. One with an unknown mark before it might be the real resume point. */
export function resumePoint({ steps, problems }: SpecPlan): SpecStep | undefined {
  const step = steps.find((each) => !isDoneStep(each));
  const problem = problems.find(({ rule }) => rule === checkbox);
  if (problem && !(step && isOpenStep(step))) throw Refusal.of(problem);
  return step;
}

/** A task without boxes counts as finished once the work has passed it. */
function summaryOf({ path, title, headings, steps }: SpecPlan) {
  const reached = headings.findIndex((each) => !each.steps.every(isDoneStep));
  const prose = steps.length === 0;
  const finished = headings.filter((each, index) =>
    each.steps.length > 0 ? each.steps.every(isDoneStep) : !prose && (reached < 0 || index < reached),
  );
  return { name: nameOf(folderOf(path)), file: path, title, finished: finished.length, total: headings.length, prose };
}

function dataOf({ task, text, kind, source, start }: SpecStep) {
  return {
    id: task.number ?? null,
    title: task.name,
    step: text,
    kind,
    file: source.path,
    line: source.placeAt(start).line,
  };
}

export const commands: Commands<SpecPlan> = {
  status: async ({ lines, data }, { lists }) => ({
    lines,
    data: { ...data, plans: lists.slice(0, NEWEST_IN_JSON).map(summaryOf) },
  }),

  async next({ lines, data }, { list }) {
    const step = list && resumePoint(list);
    if (!step) return { lines, data: { ...data, ...(list && summaryOf(list)) } };
    const summary = summaryOf(list);
    const started = list.steps.some(isDoneStep);
    const files = [...new Set(list.headings.flatMap(({ fileLines }) => fileLines.flatMap(filesOn)))];
    const overview = started
      ? [[`${summary.finished} of ${counted(summary.total, "task")} finished`]]
      : [[`Not begun: ${counted(summary.total, "task")}, ${counted(files.length, "file")}`], ...rows(files)];
    const advice: Piece = [
      "dim",
      `When it is done: dtask-lint move ${shown(shellWord(folderOf(list.path)), 300)} Done --plan spec`,
    ];
    return {
      lines: [...lines, [], [`It is a ${step.kind} step of ${labelOf(step.task)}.`], ...overview, [advice]],
      data: { ...data, task: dataOf(step), ...summary, started, files },
    };
  },

  async move(workspace, lists, { target, status }) {
    if (statusNamed(status) !== "Done")
      throw new CannotCheck(`a step moves only to Done, not to ${quoted(status)}`, "Run: dtask-lint move <plan> Done");
    const plan = listNamed(lists, target);
    const step = resumePoint(plan);
    if (!step) throw new Refusal(`${shown(plan.path, 200)} has no open step`, "See dtask-lint next --plan spec.");
    await workspace.write([edited(step.source, [settingMark(step, "x")])]);
    const following = plan.steps.find((each) => each !== step && isOpenStep(each));
    return {
      lines: [
        [["green", "Ticked "], `${labelOf(step.task)}: ${shown(step.text, 200)}`],
        [following ? `Next: ${shown(following.text, 200)}` : "No step is open now."],
      ],
      data: { task: dataOf(step), next: following?.text ?? null },
    };
  },
};
