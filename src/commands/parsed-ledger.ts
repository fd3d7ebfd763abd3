import { CannotCheck } from "../base/errors.js";
import type { Finding } from "../base/finding.js";
import { listed, shown } from "../base/text.js";
import type { Context } from "../facts/context.js";
import type { Version } from "../facts/version.js";
import { nearestLedger } from "../facts/which-ledger.js";
import type { Ledger } from "../formats/dtask/ledger.js";
import { isWholeFile, type WholeFile } from "../formats/dtask/whole-file.js";
import { whereIs } from "../report/text.js";

/** A version with the ledger that a command works on, all of whose files could be read. */
export interface ParsedLedger extends Version {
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

/** The nearest ledger. */
export function requireLedger(context: Context, version: Version): ParsedLedger {
  const ledger = ledgerFor(context, version);
  const { path, error } = ledger.files.find((file): boolean => !isWholeFile(file)) ?? {};
  if (path === undefined) return { ...version, ledger } as ParsedLedger;
  if (error instanceof Error) throw error;
  if (!error) throw new CannotCheck(`${shown(path)} has no task list`, 'Put the tasks in a list under "tasks".');
  throw new CannotCheck(`${whereIs({ file: path, ...error.place?.() } as Finding)}: ${error.message}`, error.fix);
}
