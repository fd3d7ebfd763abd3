import { ATTRIBUTES_FILE, CONFIG_FILE } from "../config/config.js";
import { hasLedgerName, readLedger } from "../formats/dtask/find.js";
import { Ledger } from "../formats/dtask/ledger.js";
import { missingFrom } from "../model/compare.js";
import type { ProjectFacts } from "../rules/rule.js";
import type { Change } from "./change.js";
import { markedAsGenerated } from "./file-kinds.js";
import type { Version } from "./version.js";

/** Those of these paths that hold a ledger which the version does not read. */
export async function unlistedLedgers(
  { snapshot, ledgers, shadowed }: Version,
  paths: readonly string[],
): Promise<string[]> {
  const unlisted: string[] = [];
  for (const path of paths.filter(hasLedgerName)) {
    const isRead = (other: string) => ledgers.some((ledger) => ledger.path === other || ledger.file.path === other);
    const found = isRead(path) ? undefined : await readLedger(snapshot, path, { isNamed: false });
    if (found instanceof Ledger && !isRead(found.file.path) && (!found.isUncertain || shadowed.includes(path)))
      unlisted.push(path);
  }
  return unlisted;
}

async function newlyGenerated(after: Version, parents: readonly Version[]): Promise<string[]> {
  const [now = [], ...earlier] = await Promise.all(
    [after, ...parents].map(({ snapshot }) => markedAsGenerated(snapshot)),
  );
  return missingFrom(now, earlier.flat());
}

/** Gathers what project rules look at. */
export async function projectFacts({ after, parents, files = [] }: Change): Promise<ProjectFacts> {
  const [parent, ...others] = parents;
  // A merge that takes a side's config brings nothing of its own.
  const isOwnEdit = files.includes(CONFIG_FILE) && !others.some(({ own }) => own?.id === after.own?.id);
  const ledgersBefore = parent?.ledgers.map(({ path }) => path) ?? [];
  const configs = { before: parent?.own?.config, after: after.own?.config, ledgersBefore };
  return {
    configs: parent && isOwnEdit && (configs.before || configs.after) ? configs : undefined,
    ledgers: after.ledgers,
    unlisted: await unlistedLedgers(after, files),
    // Only a ledger's tasks are measured.
    generated:
      ledgersBefore.length > 0 && files.includes(ATTRIBUTES_FILE) ? await newlyGenerated(after, parents) : undefined,
  };
}

/** The files of a change that are ledgers by what they hold, and that are not read. Other tools use the same names. */
export async function ledgersAmongFiles({ after, parents, files = [] }: Change): Promise<string[]> {
  const found: string[] = [];
  for (const path of files.filter((each) => hasLedgerName(each) && !after.ledgers.some(({ path }) => path === each))) {
    const read = (version?: Version) => version && readLedger(version.snapshot, path, { isNamed: false });
    const ledger = (await read(after)) ?? (await read(parents[0]));
    if (ledger instanceof Ledger && (ledger.isWhole || !ledger.isUncertain)) found.push(path);
  }
  return found;
}
