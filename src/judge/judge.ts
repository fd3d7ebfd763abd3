import type { RuleInfo } from "../base/rule.js";
import { levelOf } from "../config/config.js";
import { type Baseline, baselineOf } from "../facts/baseline.js";
import { changeOf, commitChangeOf } from "../facts/change.js";
import { type Context, isInGit } from "../facts/context.js";
import { isExempt } from "../facts/exemptions.js";
import { mergeOrigin } from "../facts/merge-origin.js";
import { statesRestored } from "../facts/revert.js";
import { notesOn, type State } from "../facts/state.js";
import type { Subject } from "../facts/subject.js";
import type { Ledger } from "../formats/dtask/ledger.js";
import type { Task } from "../formats/dtask/task.js";
import { checkPlans, type PlanCheck } from "../formats/index.js";
import { fixup } from "../rules/message-header.js";
import { CHANGE_RULES, COMMIT_RULES } from "../rules/registry.js";
import type { CommitChange, CommitRule, LedgerProblem } from "../rules/rule.js";
import { faultsSince, ledgerFaults, planFaults } from "./faults.js";
import { identityOf, type Raised, toFinding } from "./raised.js";
import type { Reported } from "./report.js";
import { applyWaivers } from "./waivers.js";

export interface Verdict {
  /** Faults in the files that this step is to blame for. */
  ofFiles: Reported[];
  /** Faults of the step itself, and of its message. */
  ofStep: Reported[];
  /** How many faults in the files a parent had too. Only a pending commit gets them all counted. */
  older: number;
  finished: Task[];
  notes: string[];
  /** What the message rules saw, if they ran. */
  commit?: CommitChange;
}

interface Facts {
  baseline: Baseline;
  plans: PlanCheck;
  /** The states that a true revert goes back to. */
  restored: State[] | undefined;
}

function raise<Input>(
  { config }: Context,
  rules: readonly (RuleInfo & { check(input: Input): Iterable<LedgerProblem> })[],
  input: Input,
): Raised[] {
  const raised: Raised[] = [];
  for (const rule of rules) {
    if (levelOf(rule, config) !== "off") for (const problem of rule.check(input)) raised.push({ rule, problem });
  }
  return raised;
}

function plansAgainst(context: Context, { after, files = [] }: Subject, earlier: readonly State[]): Promise<PlanCheck> {
  return checkPlans({
    config: context.config,
    after: after.snapshot,
    earlier: earlier.map(({ snapshot }) => snapshot),
    paths: files,
    origin: mergeOrigin(context, earlier),
  });
}

function judgeFiles({ config }: Context, { after, pending }: Subject, { baseline, plans, restored }: Facts) {
  const [parent, other] = baseline.earlier;
  const faultsIn = (ledger: Ledger) =>
    parent && !other && !pending ? faultsSince(config, ledger, parent) : ledgerFaults(config, ledger, baseline.earlier);
  const faults = [...(after.ledger ? faultsIn(after.ledger) : []), ...planFaults(config, plans)];
  const versions = after.untrackedIn === undefined ? baseline.earlier : [undefined];
  const blamed = faults.filter(({ isOld, blocksAtAnyAge }) => !isOld || (pending && blocksAtAnyAge));
  for (const fault of blamed) {
    fault.isWarning =
      (restored && !fault.blocksAtAnyAge) || versions.some((version) => fault.problem.isExcusedBy?.(version));
  }
  return { blamed, older: faults.length - blamed.length };
}

async function judgePlanChanges(context: Context, subject: Subject, { plans, restored }: Facts): Promise<Raised[]> {
  const flatten = ({ changes }: PlanCheck) =>
    changes.flatMap(({ rule, problems }) => problems.map((problem) => ({ rule, problem })));
  const raised = flatten(plans).filter(({ rule }) => levelOf(rule, context.config) !== "off");
  if (!restored || raised.length === 0) return raised;
  // What is no fault against the version that the revert goes back to is only restored.
  const keyOf = ({ rule, problem }: Raised) => `${rule.id} ${identityOf(problem)}`;
  const remaining = new Set(flatten(await plansAgainst(context, subject, restored)).map(keyOf));
  return raised.filter((each) => remaining.has(keyOf(each)));
}

function commitRulesFor(
  { message, isSquash }: CommitChange,
  { pending }: Subject,
  exempt: boolean,
): readonly CommitRule[] {
  if (exempt) return COMMIT_RULES.filter((rule) => rule.ignoresExemptions);
  if (message.isFixup) return pending ? [] : [fixup];
  return isSquash ? COMMIT_RULES.filter((rule) => !rule.skipsSquash) : COMMIT_RULES;
}

async function judgeStep(
  context: Context,
  subject: Subject,
  facts: Facts,
): Promise<{ raised: Raised[]; commit?: CommitChange }> {
  const { message, after } = subject;
  const planned = await judgePlanChanges(context, subject, facts);
  if (facts.restored) return { raised: planned };

  const change = await changeOf(context, subject, facts.baseline);
  if (!message || !(after.ledger || context.config.ledger !== undefined)) {
    return { raised: [...raise(context, CHANGE_RULES, change), ...planned] };
  }
  const exempt = isExempt(context, subject, message);
  const commit = await commitChangeOf(
    context,
    { ...subject, message },
    { ...change, finished: facts.baseline.finished },
    exempt,
  );
  const changeRules = commit.isSquash ? CHANGE_RULES.filter((rule) => !rule.skipsSquash) : CHANGE_RULES;
  const raised = [
    ...raise(context, changeRules, change),
    ...planned,
    ...raise(context, commitRulesFor(commit, subject, exempt), commit),
  ];
  return { raised, commit: exempt ? undefined : commit };
}

/** The one judgement that every gate shares. With `filesOnly`, the rules that need a message or could be waived by one wait. */
export async function judge(context: Context, subject: Subject, { filesOnly = false } = {}): Promise<Verdict> {
  const { after, message } = subject;
  const baseline = await baselineOf(context, subject);
  const plans = await plansAgainst(context, subject, subject.parents);
  const restored = isInGit(context) ? await statesRestored(context, subject, baseline.comparison) : undefined;
  const facts = { baseline, plans, restored };

  const { blamed, older } = judgeFiles(context, subject, facts);
  const { raised, commit } = filesOnly ? { raised: [], commit: undefined } : await judgeStep(context, subject, facts);
  const standing = message && context.config.waivers ? applyWaivers(raised, message) : raised;
  const report = (each: Raised) => toFinding(each, context.config, after.ledger);
  const notes = [...notesOn(context, after), ...plans.notes];
  return {
    ofFiles: blamed.map(report),
    ofStep: standing.map(report),
    older,
    finished: baseline.finished,
    notes,
    commit,
  };
}
