import { existsSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { CannotCheck } from "../base/errors.js";
import { counted, quoted, shown } from "../base/text.js";
import { CONFIG_FILE } from "../config/config.js";
import { readLedgerFile } from "../ledger/file.js";
import { findLedger, isArchiveName } from "../ledger/find.js";
import { Ledger } from "../ledger/ledger.js";
import { checkPlans, isPlanFile } from "../plans/index.js";
import { DiskSnapshot, pathFromRoot, readDiskFile } from "../snapshot/disk.js";
import type { Snapshot } from "../snapshot/snapshot.js";
import { type Context, configIn } from "./context.js";
import { describeLedger } from "./disk.js";
import { ledgerFaults, planFaults } from "./faults.js";
import { toFinding } from "./raised.js";
import { addNotes, type Report } from "./report.js";

/** A file as a snapshot names it: from `root` if it lies there, else from its own folder. */
export function placeNamedFile(root: string, file: string): { root: string; path: string } {
  if (!existsSync(file))
    throw new CannotCheck(`${quoted(file)} does not exist`, "Check the name. For the commands, run dtask-lint --help");
  const path = pathFromRoot(root, file);
  return path === undefined ? { root: dirname(file), path: basename(file) } : { root, path };
}

/** A ledger by its name, with the archives beside it; or an archive alone. */
export async function readNamedLedger(snapshot: Snapshot, path: string): Promise<Ledger> {
  const archive = isArchiveName(path)
    ? await readLedgerFile(snapshot, { path, entry: { kind: "file" } }, true)
    : undefined;
  const ledger = archive
    ? new Ledger(path, archive, [], [])
    : (await findLedger(snapshot, { named: [path], orUsual: false })).ledger;
  if (!ledger)
    throw new CannotCheck(`${quoted(path)} is not a file`, "Name a ledger or a plan file, or use --cwd for a folder.");
  return ledger;
}

/** Checks one file by itself, with no history. */
export async function checkNamedFile(
  { config }: Context,
  place: { root: string; path: string },
  report: Report,
): Promise<void> {
  const { root, path } = place;
  const snapshot = new DiskSnapshot(root);
  const configSource = basename(path) === CONFIG_FILE ? readDiskFile(resolve(root, path), path) : undefined;
  if (configSource) {
    await configIn(configSource);
    report.checked.push(shown(path));
  } else if (isPlanFile(path, config)) {
    const plans = await checkPlans({ config, after: snapshot, earlier: [], paths: [path] });
    for (const fault of planFaults(config, plans)) report.findings.push(toFinding(fault, config, undefined));
    addNotes(report, plans.notes);
    report.checked.push(`${shown(path)} (${counted(plans.count, "plan")})`);
  } else {
    const ledger = await readNamedLedger(snapshot, path);
    // An archive's blockers may be in files that were not named.
    const faults = ledgerFaults(config, ledger, []).filter(
      ({ rule }) => !(ledger.file.archived && rule.id === "deps/unknown"),
    );
    for (const fault of faults) report.findings.push(toFinding(fault, config, ledger));
    report.checked.push(describeLedger(ledger));
  }
}
