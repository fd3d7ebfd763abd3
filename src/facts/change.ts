import { once } from "../base/values.js";
import { CONFIG_FILE, DEFAULT_CONFIG } from "../config/config.js";
import { setback } from "../formats/dtask/compare.js";
import type { Message } from "../message/read.js";
import { isUntagged } from "../rules/message-header.js";
import type { Change, CommitChange } from "../rules/rule.js";
import { readFile } from "../snapshot/snapshot.js";
import type { Baseline } from "./baseline.js";
import { claimsOf } from "./claims.js";
import { type Context, isInGit } from "./context.js";
import { bookkeepingTest, generatedTest, workLogTest } from "./file-kinds.js";
import { historyOf } from "./history.js";
import { parentIds, type Subject } from "./subject.js";

// Auto-clear's own lines say what happened, not why.
const AUTO_CLEAR_LINE = "阻塞解除：";

async function tasksInNewLogLines({ config }: Context, { after, parents, files = [] }: Subject): Promise<Set<number>> {
  const tasks = new Set<number>();
  for (const path of files.filter(workLogTest(config, [after]))) {
    const [now, before] = await Promise.all(
      [after, parents[0]].map((state) => state && readFile(state.snapshot, path)),
    );
    const old = new Set(before?.text.split("\n"));
    const added = now?.text.split("\n").filter((line) => !old.has(line) && !line.includes(AUTO_CLEAR_LINE)) ?? [];
    for (const [, id] of added.join("\n").matchAll(/(?:task|任务|#) ?#?(\d+)/gi)) tasks.add(Number(id));
  }
  return tasks;
}

/** Gathers what change rules look at. */
export async function changeOf(
  context: Context,
  subject: Subject,
  { comparison, removedLedger }: Baseline,
): Promise<Change> {
  const { after, parents, message, files } = subject;
  const [parent, ...others] = parents;
  const isOwnEdit = parent?.own && files?.includes(CONFIG_FILE) && others.length === 0;
  const needsReason = message && !message.hasProse && comparison?.changed.some((change) => setback(change, comparison));
  const logged = needsReason ? await tasksInNewLogLines(context, subject) : undefined;
  return {
    config: context.config,
    ledger: after.ledger,
    comparison,
    removedLedger,
    configs:
      isOwnEdit && parent.own ? { before: parent.own.config, after: after.own?.config ?? DEFAULT_CONFIG } : undefined,
    // Before there is a message, the reason may still come.
    isExplained: (task) => logged?.has(task) ?? true,
  };
}

/** Gathers what message and commit rules look at. An exempt commit makes no claims. */
export async function commitChangeOf(
  context: Context,
  subject: Subject & { message: Message },
  change: Change & Pick<CommitChange, "finished">,
  isExempt: boolean,
): Promise<CommitChange> {
  const { after, parents, message, files, pending } = subject;
  const isBookkeeping = bookkeepingTest(context.config, [after, ...parents]);
  const isSquash = message.isSquash && parents.length < 2;
  const claims = isExempt && !isSquash ? [] : claimsOf(message, after.ledger);
  const lines = once(() => subject.lines?.() ?? new Map<string, number>());
  const commit: CommitChange = {
    ...change,
    message,
    claims,
    isSquash,
    files,
    workFiles: files?.filter((path) => !isBookkeeping(path)) ?? [],
    unstaged: pending?.unstaged,
    isBookkeeping,
    isGenerated: claims.length > 0 ? await generatedTest(after.snapshot) : () => false,
    workOn: (task) =>
      isInGit(context)
        ? historyOf(context).workOn(task, parentIds(subject), lines())
        : { lines: lines(), isPartial: true },
  };
  if (context.config.untagged === "commitlint" && context.repository && !isExempt && isUntagged(commit)) {
    commit.commitlint = await (await import("./commitlint.js")).askCommitlint(context.repository, message);
  }
  return commit;
}
