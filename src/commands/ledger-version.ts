import { CannotCheck } from "../base/errors.js";
import type { Finding } from "../base/finding.js";
import { listed, shown } from "../base/text.js";
import type { Context } from "../facts/context.js";
import { readVersion, type Version } from "../facts/version.js";
import { nearestLedger } from "../facts/which-ledger.js";
import type { Ledger } from "../formats/dtask/ledger.js";
import { isWholeFile, type WholeFile } from "../formats/dtask/whole-file.js";
import { whereIs } from "../report/text.js";
import { overlay } from "../snapshot/overlay.js";

/** A version with the ledger that a command works on, all of whose files could be read. */
export interface LedgerVersion extends Version {
  ledger: Ledger & { file: WholeFile };
}

function ledgerFor({ config, folder = "" }: Context, { ledgers }: Version): Ledger {
  const ledger = ledgers.length > 1 ? nearestLedger(ledgers, folder) : ledgers[0];
  if (ledger) return ledger;
  if (ledgers.length > 0) {
    const paths = listed(ledgers.map(({ path }) => path));
    throw new CannotCheck(`there are several ledgers: ${paths}`, "Run it in the folder of one, or add --cwd <folder>.");
  }
  const what = config.ledger === undefined ? "there is no ledger here" : `${listed(config.ledger)} does not exist`;
  throw new CannotCheck(what, "dtask-lint init creates one.");
}

/** The version with this ledger to work on, by default the nearest. */
export function requireLedger(context: Context, version: Version, ledger = ledgerFor(context, version)): LedgerVersion {
  const { path, error } = ledger.files.find((file): boolean => !isWholeFile(file)) ?? {};
  if (path === undefined) return { ...version, ledger } as LedgerVersion;
  if (error instanceof Error) throw error;
  if (!error) throw new CannotCheck(`${shown(path)} has no task list`, 'Put the tasks in a list under "tasks".');
  throw new CannotCheck(`${whereIs({ file: path, ...error.place?.() } as Finding)}: ${error.message}`, error.fix);
}

/** The version as it would be with another text in one of the ledger's files. Undefined if no ledger is left. */
export async function withText(context: Context, version: LedgerVersion, path: string, text: string) {
  const after = await readVersion(context, overlay(version.snapshot, new Map([[path, text]])), version);
  const ledger = after.ledgers.find((each) => each.path === version.ledger.path);
  return ledger && ({ ...after, ledger } as LedgerVersion);
}
