import { capped, type Piece } from "../base/answer.js";
import { CannotCheck, Refusal } from "../base/errors.js";
import { readDisk, withContext } from "../commands/context.js";
import { findPlan, type Selection, selectLedger } from "../commands/find-lists.js";
import { failureLines } from "../commands/findings.js";
import { type LedgerVersion, requireLedger } from "../commands/ledger-version.js";
import { nextOf } from "../commands/next.js";
import { summaryOf } from "../commands/status.js";
import { changeEdgesOnDisk, dueEdgeChanges, isEmpty, NO_CHANGES } from "../edit/clear-on-disk.js";
import { describeEdges } from "../edit/work-log.js";
import { whileLocked } from "../edit/write.js";
import type { Context } from "../facts/context.js";
import type { EdgeChanges } from "../formats/dtask/edges.js";
import { isReplaying } from "../git/repository.js";

const MOST_CLEARED = 10;

async function clearDone(context: Context, version: LedgerVersion): Promise<EdgeChanges> {
  const { ledger, untrackedIn = context.root } = version;
  const isBusy = context.repository && isReplaying(context.repository);
  if (!context.config.autoClear || untrackedIn !== context.root || isBusy) return NO_CHANGES;
  if (isEmpty(await dueEdgeChanges(context, ledger))) return NO_CHANGES;
  return whileLocked(context, () => changeEdgesOnDisk(context, ledger.path, dueEdgeChanges, ledger));
}

async function outlook(selection: Selection): Promise<Piece[][]> {
  return [...summaryOf(selection).lines, [], ["Next:"], ...(await nextOf(selection)).lines];
}

async function briefingAt(context: Context): Promise<Piece[][]> {
  const found = await readDisk(context);
  if (found.ledgers.length === 0) {
    const plan = await findPlan(context, found);
    return plan ? outlook(plan) : [];
  }
  const changes = await clearDone(context, requireLedger(context, found));
  const ledger = requireLedger(context, isEmpty(changes) ? found : await readDisk(context, found));
  const cleared = capped(describeEdges(changes), MOST_CLEARED, (line) => [line]);
  return [...cleared, ...(await outlook(await selectLedger(context, ledger)))];
}

/** What an agent is told when its session starts. A ledger or config that needs mending is the first thing to tell. */
export function briefing(cwd: string): Promise<Piece[][]> {
  return withContext(cwd, undefined, briefingAt).catch((error) => {
    if (!(error instanceof CannotCheck || error instanceof Refusal)) throw error;
    return failureLines(error);
  });
}
