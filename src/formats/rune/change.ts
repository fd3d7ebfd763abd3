import { folderOf, nameOf } from "../../base/paths.js";
import type { RuleProblem } from "../../base/rule.js";
import { atTop } from "../../base/source.js";
import { quoted, shown } from "../../base/text.js";
import type { TaskList } from "../../model/task-list.js";
import type { Snapshot } from "../../snapshot/snapshot.js";
import type { FormatInput } from "../adapter.js";
import { foldersIn, holdsFiles } from "../files.js";
import { markdownReader } from "../markdown.js";
import { atStep, isTicked, type Step, stepList, stepsIn } from "../steps.js";
import { inRune, RUNE } from "./format.js";
import { taskFormat, taskMissing } from "./rules.js";

export const isArchived = (path: string) => nameOf(folderOf(folderOf(path))) === "archive";
export const openItems = ({ tasks }: TaskList) => tasks.filter(({ status }) => status !== "Done");

/** The task.md of each change, or of those with these names. It need not exist. */
export async function changePaths({ snapshot, setting }: FormatInput, names?: string[]): Promise<string[]> {
  return (names ?? (await foldersIn(snapshot, inRune(setting, "changes"))))
    .filter((name) => name !== "archive" && !name.startsWith("."))
    .map((name) => inRune(setting, `changes/${name}/task.md`));
}

/** Only a tick finishes an item, so one with a mark such as [~] is open. */
export function changeList(path: string, problems: RuleProblem[] = [], isWhole = true, steps: Step[] = []): TaskList {
  const archived = isArchived(path);
  return stepList({ format: RUNE, path, problems, isWhole }, steps, (step, index) => {
    return { id: String(index + 1), status: isTicked(step) ? "Done" : "InSpec", archived };
  });
}

const readSteps = markdownReader(({ source, lines, problem }) => ({ problem, steps: stepsIn(source, lines) }));

function checkboxProblems(path: string, steps: Step[]): RuleProblem[] {
  const fix = 'Write each item as "- [ ] what to do", outside any code fence.';
  if (steps.length === 0) return [{ rule: taskFormat, message: "task.md has no checkbox", fix, ...atTop(path) }];
  const blank = { message: "a checkbox has no text", fix: "Say what to do after the box, or delete the line." };
  return steps.filter(({ text }) => text === "").map((step) => ({ rule: taskFormat, ...blank, ...atStep(step) }));
}

export async function readChange(snapshot: Snapshot, path: string, isChecked: boolean): Promise<TaskList[]> {
  const { steps, problem } = (await readSteps(snapshot, path)) ?? {};
  if (steps) {
    const problems = problem ? [{ ...problem, rule: taskFormat }] : checkboxProblems(path, steps);
    return [changeList(path, isChecked ? problems : [], !problem, steps)];
  }
  if (!isChecked || !(await holdsFiles(snapshot, folderOf(path)))) return [];
  const message = `the change ${quoted(nameOf(folderOf(path)))} has no task.md: planning is not finished`;
  const fix = `Write ${shown(path, 200)}, with a "- [ ] what to do" for each item.`;
  return [changeList(path, [{ rule: taskMissing, message, fix, ...atTop(path) }])];
}
