import type { Finding } from "../base/finding.js";
import type { Config } from "../config/config.js";
import { type Change, changesConfigAlone } from "../facts/change.js";
import { commitFacts } from "../facts/commit.js";
import { type Context, isInGit } from "../facts/context.js";
import { finishedIn, listChanges } from "../facts/list-changes.js";
import { projectFacts } from "../facts/project.js";
import { findRevert, mentionsRevert, type Revert } from "../facts/revert.js";
import { notesOn } from "../facts/version.js";
import type { TaskList } from "../model/task-list.js";
import { COMMIT_RULES, PROJECT_RULES } from "../rules/registry.js";
import type { CommitFacts, ListChange, ListedTask, ProjectFacts } from "../rules/rule.js";
import { changeProblems } from "./changes.js";
import { listProblems } from "./lists.js";
import { asWarning, isError, type JudgedProblem, rulesOn, toFinding, withoutEchoes } from "./problems.js";
import { applyWaivers } from "./waivers.js";

export interface Verdict {
  /** The config that it was judged by. */
  config: Config;
  /** What is wrong in the lists, where this change is to blame, and then `ofChange`. */
  findings: Finding[];
  /** What is wrong with the change itself, and with its message. */
  ofChange: Finding[];
  /** How many problems in the lists a parent had too. Only a pending commit gets them all counted. */
  older: number;
  changes: ListChange[];
  /** The tasks of any format that became Done. */
  finished: ListedTask[];
  notes: string[];
  /** What the message rules saw, if they ran. */
  commit?: CommitFacts;
}

export interface JudgeOptions {
  /** Judge by this config, and not by the first parent's. */
  config?: Config;
  /** Leave out the rules that need a message, or that one could lift. */
  filesOnly?: boolean;
  /** Leave out the rules of form. */
  factsOnly?: boolean;
  /** Leave out what the commit-msg hook is about to add. */
  isInHook?: boolean;
  /** The finished tasks' checks are about to run, and to write their evidence. */
  runsChecks?: boolean;
}

const [projectRules, commitRules] = [rulesOn(PROJECT_RULES), rulesOn(COMMIT_RULES)];

/** A commit cannot switch off its own checks, so its first parent's config counts. */
export function configFor({ config, isConfigGiven }: Context, { parents: [parent] }: Change): Config {
  return isConfigGiven ? config : (parent?.own?.config ?? config);
}

function fileProblems(
  { config }: Context,
  { after, pending }: Change,
  changes: readonly ListChange[],
  revert?: Revert,
) {
  let older = 0;
  const blamed = changes.flatMap(({ after: list, earlier }) => {
    const all = list ? listProblems(config, list, earlier, { skipsSharedTasks: !pending }) : [];
    const mustBeSound = pending && list?.format.isLedger;
    const own = all.filter(({ isOld, rule }) => !isOld || (mustBeSound && rule.blocksAtAnyAge));
    older += all.length - own.length;
    const versions = after.untrackedIn === undefined ? earlier : [undefined];
    const isExcused = ({ rule, isExcusedBy }: JudgedProblem) =>
      (revert?.isPure && !rule.breaksList) || versions.some((version) => isExcusedBy?.(version));
    return own.map((problem) => (isExcused(problem) ? asWarning(problem) : problem));
  });
  return { blamed, older };
}

export function projectProblems(config: Config, project: ProjectFacts): JudgedProblem[] {
  if (!project.configs && !project.generated && project.unlisted.length === 0) return [];
  return projectRules(config).flatMap((rule) => [...rule.check(project)].map((problem) => ({ ...problem, rule })));
}

function commitProblems(commit: CommitFacts, { factsOnly, isInHook }: JudgeOptions): JudgedProblem[] {
  // A fixup is judged with the commit that it is folded into.
  if (commit.message.isFixup && commit.isPending) return [];
  const problems: JudgedProblem[] = [];
  const named = [...commit.finished.map(({ list, task }) => ({ id: task.id, list })), ...commit.allClaims.toReversed()];
  const lists = new Map<string | undefined, TaskList | undefined>(named.map(({ id, list }) => [id, list]));
  for (const rule of commitRules(commit.config)) {
    if ((rule.skipsSquash && commit.isSquash) || (rule.isForm && factsOnly) || (rule.isAddedByHook && isInHook))
      continue;
    const found = [...rule.check(commit)];
    if (found.length === 0 || (rule.isForm && commit.isExempt())) continue;
    for (const problem of found) problems.push({ ...problem, rule, list: lists.get(problem.task) });
  }
  return problems;
}

/** Looking for a revert takes several calls to git, so it is done only where the message or a loss hints at one. */
async function withRevert(context: Context, change: Change, changes: readonly ListChange[]) {
  const problems = await changeProblems(context, change, changes);
  const text = change.message?.text ?? change.pending?.revertHint() ?? "";
  const hasLoss = problems.some((problem) => problem.rule.findsLoss && isError(problem, context.config));
  const revert =
    isInGit(context) && (hasLoss || mentionsRevert(text))
      ? await findRevert(context, change, changes, text)
      : undefined;
  return { revert, problems: revert ? await changeProblems(context, change, changes, revert) : problems };
}

/** What becomes of the errors of a commit that cannot be asked to mend them. */
function leniencyFor(
  context: Context,
  change: Change,
  options: JudgeOptions,
): (problem: JudgedProblem) => JudgedProblem {
  // The way out of any refusal is to change the config, so that commit must pass.
  const isWayOut = changesConfigAlone(change) && !options.config;
  return (problem) => {
    const { rule, list } = problem;
    if (!isError(problem, context.config)) return problem;
    const isTooLate = !rule.breaksList && !rule.findsLoss && change.host?.isLanded();
    return isTooLate || (isWayOut && list && !change.message?.claim) ? asWarning(problem) : problem;
  };
}

/** The one judgement that every gate shares. */
export async function judge(outer: Context, change: Change, options: JudgeOptions = {}): Promise<Verdict> {
  const config = options.config ?? configFor(outer, change);
  const context = config === outer.config ? outer : { ...outer, config };
  const { message } = change;
  const { changes, notes, skipped } = await listChanges(context, change);
  const { revert, problems } = await withRevert(context, change, changes);
  const { blamed, older } = fileProblems(context, change, changes, revert);

  const ofProject = options.filesOnly ? [] : projectProblems(config, await projectFacts(change));
  const facts = { changes, skipped, revert, runsChecks: options.runsChecks };
  const commit = message && !options.filesOnly ? await commitFacts(context, { ...change, message }, facts) : undefined;
  const found = options.filesOnly
    ? []
    : [...problems, ...ofProject, ...(commit ? commitProblems(commit, options) : [])];
  const standing = withoutEchoes(message && config.waivers ? applyWaivers(found, message) : found, config);

  const lenient = leniencyFor(context, change, options);
  const report = (all: JudgedProblem[]) => all.map((problem) => toFinding(lenient(problem), config));
  const ofChange = report(standing);
  return {
    config,
    findings: [...report(blamed), ...ofChange],
    ofChange,
    older,
    changes,
    finished: finishedIn(changes),
    notes: [...notesOn(context, change.after), ...notes],
    commit,
  };
}
