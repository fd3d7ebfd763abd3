import type { Piece } from "../base/answer.js";
import { CannotCheck } from "../base/errors.js";
import { readDisk, type Site, withContext } from "../commands/context.js";
import { planSource } from "../commands/find-source.js";
import { nextTask } from "../commands/next.js";
import { type ParsedLedger, requireLedger } from "../commands/parsed-ledger.js";
import { logCleared } from "../commands/set-status.js";
import { summaryOf } from "../commands/status.js";
import { changeEdgesOnDisk, NO_CHANGES } from "../edit/clear-on-disk.js";
import { describeEdges } from "../edit/work-log.js";
import { whileLocked } from "../edit/write.js";
import { doneEdges, type EdgeChanges } from "../formats/dtask/edges.js";
import { isReplaying } from "../git/repository.js";

const MOST_CLEARED = 10;

async function clearDone(site: Site, state: ParsedLedger): Promise<EdgeChanges> {
  const { ledger, untrackedIn = site.root } = state;
  const isBusy = site.repository && isReplaying(site.repository);
  if (!site.config.autoClear || untrackedIn !== site.root || isBusy || doneEdges(ledger).length === 0)
    return NO_CHANGES;
  return whileLocked(site, async () => {
    const changes = await changeEdgesOnDisk(
      site,
      ledger.path,
      (now) => ({ cleared: doneEdges(now), restored: [] }),
      state,
    );
    await logCleared(site, changes);
    return changes;
  });
}

async function briefingAt(site: Site): Promise<Piece[][]> {
  const found = await readDisk(site);
  if (!found.ledger) {
    const plan = await planSource(site);
    return plan
      ? [...(await plan.status()).lines, [], ...(await plan.next({ parallel: false, start: false })).lines]
      : [];
  }
  const changes = await clearDone(site, requireLedger(site, found));
  const { ledger } = requireLedger(site, changes.cleared.length > 0 ? await readDisk(site, found) : found);
  const cleared = describeEdges(changes)
    .slice(0, MOST_CLEARED)
    .map((line) => [line]);
  return [...cleared, ...summaryOf(ledger, site.config).lines, [], ["Next:"], ...nextTask(ledger, site.config).lines];
}

/** What an agent is told when its session starts. A ledger or config that needs mending is the first thing to tell. */
export function briefing(cwd: string): Promise<Piece[][]> {
  return withContext(cwd, undefined, briefingAt).catch((error) => {
    if (!(error instanceof CannotCheck)) throw error;
    return [[`dtask-lint: ${error.message}`], ...(error.fix?.split("\n").map((line) => [`  ${line}`]) ?? [])];
  });
}
