import type { Answer, Piece } from "../base/answer.js";
import { CannotCheck } from "../base/errors.js";
import { shown } from "../base/text.js";
import { resumePoint } from "../formats/spec/commands.js";
import type { SpecTask } from "../formats/spec/part.js";
import { labelOf, type SpecPlan } from "../formats/spec/plan.js";
import { runCommand } from "../proof/run-command.js";
import type { Selection } from "./find-lists.js";

interface CheckStep {
  step: string;
  commands: string[];
  expected: string[];
}

// Only a list item that is nothing but code is a command. Code inside a sentence may be a name or an example.
const COMMAND = /^(`+)(?!`)(.+?)(?<!`)\1$/;
const EXPECTED = /^\**(?:预期|期望|expect(?:ed|s)?)[^:：]{0,8}[:：]\**\s*(.*)/i;

function checkSteps({ source, checkLines }: SpecTask): CheckStep[] {
  const steps: CheckStep[] = [];
  for (const { start, end, item } of checkLines) {
    const text = source.text
      .slice(start, end)
      .trim()
      .replace(/^\[.\] /, "");
    const [, fence = "", code] = COMMAND.exec(text) ?? [];
    const command = code?.includes(fence) ? undefined : code?.trim();
    const expected = EXPECTED.exec(text)?.[1];
    if (item?.depth === 0 && expected === undefined) steps.push({ step: text, commands: [], expected: [] });
    if (item && command) steps.at(-1)?.commands.push(command);
    if (expected) steps.at(-1)?.expected.push(expected);
  }
  return steps;
}

function tasksMeant(plan: SpecPlan, ids: readonly string[]): SpecTask[] {
  if (ids.length === 0) return [resumePoint(plan)?.task ?? plan.headings.at(-1) ?? []].flat();
  return ids.map((id) => {
    const task = plan.headings.find(({ number }) => String(number) === id);
    if (!task)
      throw new CannotCheck(`${shown(plan.path, 200)} has no Task ${shown(id)}`, "dtask-lint status lists its tasks.");
    return task;
  });
}

/** Runs the commands under a spec task's check steps. What a plan expects is prose, so the reader is the judge. */
export async function verifySpec(
  { context, list }: Selection,
  ids: readonly string[],
  say: (lines: Piece[][]) => void,
): Promise<Answer> {
  const checks: Record<string, unknown>[] = [];
  for (const task of tasksMeant(list as SpecPlan, ids)) {
    say([
      [
        ["bold", `${labelOf(task)}: ${shown(task.name, 200)}`],
        ["dim", `  ${shown(task.source.path, 200)}`],
      ],
    ]);
    for (const { step, commands, expected } of checkSteps(task)) {
      say([[], [shown(step, 300)]]);
      const runs: Record<string, unknown>[] = [];
      for (const command of commands) {
        say([[["cyan", `  $ ${shown(command, 1000)}`]]]);
        const { exitCode, output } = await runCommand(
          context.root,
          { command, folder: "" },
          context.config.verifyTimeout,
        );
        const end: Piece = ["dim", exitCode === undefined ? "  ran out of time" : `  exit code ${exitCode}`];
        say([...output.map((line) => [`  | ${line}`]), ...(exitCode === 0 ? [] : [[end]])]);
        runs.push({ command, exitCode: exitCode ?? null, output });
      }
      if (commands.length === 0) say([[["dim", "  no command; check it by hand"]]]);
      say(expected.map((text) => [["yellow", "  expected: "], shown(text, 400)]));
      checks.push({ task: task.number ?? null, step, expected, runs });
    }
  }
  const closing =
    checks.length > 0 ? "Compare each output with what is expected. Nothing was ticked." : "It has no check steps.";
  return { lines: [[], [closing]], data: { plan: list?.path, checks } };
}
