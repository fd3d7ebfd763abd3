import { resolve } from "node:path";
import type { Answer } from "../base/answer.js";
import type { Config, PlanName } from "../config/config.js";
import { moveFolder } from "../edit/plan-files.js";
import { type Project, updateFile, whileLocked } from "../edit/write.js";
import type { Context } from "../facts/context.js";
import { type Desk, type Rewrite, TurnedDown } from "../formats/desk.js";
import { isPlan, type PlanFormat, type PlanKind } from "../formats/format.js";
import { checkPlans } from "../formats/index.js";
import { kindsOn, settingOf } from "../formats/kinds.js";
import { currentBranch } from "../git/current-branch.js";
import { uncommittedPaths } from "../git/diff.js";
import { planProblems } from "../judge/plans.js";
import { toFinding } from "../judge/problems.js";
import { DiskSnapshot, readDiskFile } from "../snapshot/disk.js";
import { overlay } from "../snapshot/overlay.js";
import { Refusal } from "./refusal.js";
import type { TaskSource } from "./source.js";

async function refuseNewErrors(root: string, config: Config, rewrites: readonly Rewrite[]): Promise<void> {
  const texts = new Map(rewrites.map(({ path, change }) => [path, change(readDiskFile(resolve(root, path), path))]));
  const disk = new DiskSnapshot(root);
  const plans = await checkPlans({ config, after: overlay(disk, texts), earlier: [disk], paths: [...texts.keys()] });
  const errors = [
    ...planProblems(config, plans).filter(({ isOld }) => !isOld),
    ...plans.changes.flatMap(({ rule, problems }) => problems.map((problem) => ({ ...problem, rule }))),
  ]
    .map((problem) => toFinding(problem, config))
    .filter(({ severity }) => severity === "error");
  if (errors.length > 0) throw new Refusal("this would break the plan, so it is not written", "", errors);
}

function deskFor(project: Project, config: Config, kind: PlanKind): Desk {
  const { root, repository } = project;
  return {
    snapshot: new DiskSnapshot(root),
    setting: settingOf(kind, config),
    branch: () => repository && currentBranch(repository),
    uncommitted: () => (repository ? uncommittedPaths(repository) : []),
    async write(rewrites, moved) {
      await refuseNewErrors(root, config, rewrites);
      // The folder goes first: if we are stopped then, `--fix` drops the entry that is left.
      if (moved) moveFolder(project, moved.from, moved.to);
      for (const { path, change } of rewrites) await updateFile(project, path, change);
    },
  };
}

function sourceFor(project: Project, format: PlanFormat, newDesk: () => Desk): TaskSource {
  const ask = async (writes: boolean, command: (desk: Desk) => Promise<Answer>): Promise<Answer> => {
    try {
      return await (writes ? whileLocked(project, () => command(newDesk())) : command(newDesk()));
    } catch (error) {
      if (error instanceof TurnedDown) return new Refusal(error.message, error.fix ?? "").answer;
      if (error instanceof Refusal) return error.answer;
      throw error;
    }
  };
  const { status, next, add, move } = format;
  return {
    status: () => ask(false, status),
    next: (request) => ask(request.start, (desk) => next(desk, request)),
    add: add && ((request) => ask(true, (desk) => add(desk, request))),
    move: move && ((request) => ask(true, (desk) => move(desk, request))),
  };
}

async function hasPlan(format: PlanFormat, desk: Desk): Promise<boolean> {
  for (const key of await format.all(desk)) if (isPlan(await format.read(desk, key))) return true;
  return false;
}

/** The plan format that `wanted` names, or else the first that this folder uses. */
export async function findPlanSource(
  project: Project,
  { config }: Context,
  wanted?: PlanName,
): Promise<TaskSource | undefined> {
  let idle: TaskSource | undefined;
  for (const kind of kindsOn(config).filter(({ name }) => name === (wanted ?? name))) {
    const newDesk = () => deskFor(project, config, kind);
    const desk = newDesk();
    if (!wanted && !(await kind.mayBeIn(desk))) continue;
    const format = await kind.load();
    if (wanted || (await hasPlan(format, desk))) return sourceFor(project, format, newDesk);
    if (await format.hasTraces?.(desk)) idle ??= sourceFor(project, format, newDesk);
  }
  return idle;
}
