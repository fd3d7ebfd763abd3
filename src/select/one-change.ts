import type { Finding } from "../base/finding.js";
import { listed } from "../base/text.js";
import { type Config, DEFAULT_CONFIG } from "../config/config.js";
import { type Change, changesConfigAlone } from "../facts/change.js";
import type { GitContext } from "../facts/context.js";
import { listChanges } from "../facts/list-changes.js";
import { readCommitVersion, type Version } from "../facts/version.js";
import { changeProblems } from "../judge/changes.js";
import { judge, type Verdict } from "../judge/judge.js";
import { excused, type JudgedProblem, levelFor, toFinding } from "../judge/problems.js";
import type { Report } from "../judge/report.js";
import { becameDone, statusMoved } from "../model/compare.js";
import { editedFields, sameValue, type Task } from "../model/task.js";
import type { Conventions } from "../model/task-list.js";
import { unnamedCompletion } from "../rules/message-status.js";
import { CHANGE_RULES } from "../rules/registry.js";
import type { ListChange } from "../rules/rule.js";
import type { NamedRange } from "./ranges.js";

type Action = "lost" | "reopened" | "edited" | "finished";

/** A task may be renumbered or reworded on the way, so either its id or its title tells it. */
const keysOf = (action: Action, { name }: Conventions, { id, title }: Task) => [
  `${action} ${name} #${id}`,
  `${action} ${name} ${title}`,
];

/** A draft that the branch edits may have been confirmed on the base since the branch forked. */
function withConfirmations(change: ListChange, { ledgers }: Version): ListChange {
  const { before: list, comparison } = change;
  const ledger = ledgers.find(({ key }) => key === list?.key);
  if (!ledger || !comparison) return change;
  const changed = comparison.changed.map((each) => {
    const status = each.before?.status === "InDraft" && ledger.statusOf(each.before.id);
    return status && status !== "InDraft" ? { ...each, wasConfirmed: true } : each;
  });
  return { ...change, comparison: { ...comparison, changed } };
}

const BY_BASE = "By the base's config. A change to the config counts once it is merged.";

/**
 * Judges a branch as one change, by its base's config and for facts alone. No commit can then hide behind a config that
 * an earlier one changed, or behind a history that the base does not share.
 */
export class OneChange {
  readonly #context: GitContext;
  /** Absent where the base has none. */
  readonly #config: Config | undefined;
  /** What the commits were seen to do to the tasks. */
  readonly #seen = new Set<string>();
  readonly #files = new Set<string>();
  /** A commit brought a ledger that its parents lack, or was not judged. */
  hasImport = false;

  constructor(context: GitContext, config: Config | undefined) {
    this.#context = context;
    this.#config = config;
  }

  /** Takes in a commit with its own verdict, if it has one. Returns that with what the base's config finds besides. */
  async add(change: Change, own: Verdict | undefined): Promise<Verdict | undefined> {
    const config = this.#config;
    for (const path of change.files ?? []) this.#files.add(path);
    const isAgain = config !== undefined && (config !== own?.config || changesConfigAlone(change));
    const verdict = isAgain ? await judge(this.#context, change, { config, factsOnly: true }) : own;
    for (const each of verdict?.changes ?? []) this.#note(each, verdict?.config ?? DEFAULT_CONFIG);
    this.hasImport ||= !verdict || verdict.changes.some(({ format, before }) => !before && format.isLedger);
    if (!isAgain || !verdict) return own;
    const known = own?.findings ?? [];
    const isKnown = ({ about, severity }: Finding) =>
      known.some((each) => each.about === about && (each.severity === "error" || severity === "warning"));
    const added = verdict.findings
      .filter((finding) => !isKnown(finding))
      .map((each) => ({ ...each, fix: [each.fix, BY_BASE].filter(Boolean).join("\n") }));
    const kept = known.filter(({ about }) => !added.some((each) => each.about === about));
    return { ...verdict, findings: [...kept, ...added] };
  }

  #note({ format, before, comparison }: ListChange, config: Config): void {
    if (!comparison) return;
    const note = (action: Action, task: Task) => {
      for (const key of keysOf(action, format, task)) this.#seen.add(key);
    };
    const isWatched = CHANGE_RULES.every((rule) => !rule.findsLoss || levelFor(rule, config, format) !== "off");
    if (isWatched) for (const task of comparison.lost) note("lost", task);
    for (const change of comparison.changed) {
      const { before: old, after } = change;
      if (!before && !old) continue;
      if (becameDone(change)) note("finished", after);
      if (isWatched && old?.status === "Done" && statusMoved(change)) note("reopened", after);
      // A task that is lost and added again has been edited too.
      if (!old || editedFields(old, after).length > 0 || !sameValue(old.blockedBy, after.blockedBy))
        note("edited", after);
    }
  }

  #saw(action: Action, format: Conventions, task: Task): boolean {
    return keysOf(action, format, task).some((key) => this.#seen.has(key));
  }

  /** Leaves out the losses that a commit has answered for. */
  #unanswered(change: ListChange): ListChange {
    const { format, comparison, isRemoved } = change;
    if (!comparison) return change;
    const lost = comparison.lost.filter((task) => !this.#saw("lost", format, task));
    const isAnswered = (task: Task) => this.#saw("reopened", format, task) || this.#saw("lost", format, task);
    const changed = comparison.changed.filter(({ after }) => !isAnswered(after));
    return { ...change, comparison: { ...comparison, lost, changed }, isRemoved: isRemoved && lost.length > 0 };
  }

  #unclaimed({ format, after: list, finished }: ListChange): JudgedProblem[] {
    const tasks = format.isLedger ? finished.filter((task) => !this.#saw("finished", format, task)) : [];
    const [task] = tasks;
    if (!task) return [];
    const message = `${listed(
      tasks.map(({ id }) => `Task#${id}`),
      20,
    )} became Done, but no commit finishes ${tasks.length > 1 ? "them" : "it"}`;
    const fix = "Finish each task in a commit of its own, in the base's ledger.";
    return [{ rule: unnamedCompletion, list, task: task.id, at: { task, path: ["status"] }, message, fix }];
  }

  /** Compares the tip with the commits that it started from, and reports what no commit has. */
  async finish(after: Version, starts: readonly string[], { base, name }: NamedRange, report: Report): Promise<void> {
    // With no config at the base, the team has agreed to no rule yet. It is still told.
    const config = this.#config ?? {
      ...DEFAULT_CONFIG,
      ledger: this.#context.config.ledger,
      preset: "report" as const,
    };
    const context = { ...this.#context, config };
    const parents: Version[] = [];
    for (const id of starts) parents.push(await readCommitVersion(this.#context, id, after));
    const change = { after, parents, files: [...this.#files] };
    let { changes } = await listChanges(context, change);
    if (base !== undefined && !starts.includes(base)) {
      const latest = await readCommitVersion(this.#context, base, after);
      changes = changes.map((each) => withConfirmations(each, latest));
    }
    const problems = [
      ...(await changeProblems(context, change, changes)).filter(({ rule }) => rule.isLock),
      ...(
        await changeProblems(
          context,
          change,
          changes.map((each) => this.#unanswered(each)),
        )
      ).filter(({ rule }) => rule.findsLoss),
      ...(levelFor(unnamedCompletion, config) === "off" ? [] : changes.flatMap((each) => this.#unclaimed(each))),
    ];
    for (const problem of problems) {
      const { rule, list, at } = problem;
      const isLawful = rule.isLock && list && at && this.#saw("edited", list.format, at.task);
      const finding = toFinding(isLawful ? excused(problem, "changed on this branch") : problem, config);
      const isTold = ({ about, severity, isExcused }: Finding) =>
        about === finding.about && (severity === "error" || isExcused || finding.severity === "warning");
      if (!report.findings.some(isTold)) report.findings.push({ ...finding, subject: `${name}, as one change` });
    }
  }
}
