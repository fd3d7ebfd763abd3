import { CannotCheck } from "../base/errors.js";
import { shown } from "../base/text.js";
import type { State } from "../facts/state.js";
import type { Ledger } from "../formats/dtask/ledger.js";
import { isWholeFile, type WholeFile } from "../formats/dtask/whole-file.js";
import type { Reported } from "../judge/report.js";
import { whereIs } from "../report/text.js";
import type { Site } from "./context.js";

/** A state whose ledger and archives could all be read. */
export interface ParsedLedger extends State {
  ledger: Ledger & { file: WholeFile };
}

export function requireLedger({ config }: Site, state: State): ParsedLedger {
  const { ledger } = state;
  if (!ledger) {
    const what = config.ledger === undefined ? "there is no ledger here" : `${shown(config.ledger)} does not exist`;
    throw new CannotCheck(what, "dtask-lint init creates one.");
  }
  const { path, fault } = ledger.files.find((file): boolean => !isWholeFile(file)) ?? {};
  if (path === undefined) return state as ParsedLedger;
  if (fault instanceof Error) throw fault;
  if (!fault) throw new CannotCheck(`${shown(path)} has no task list`, 'Put the tasks in a list under "tasks".');
  throw new CannotCheck(`${whereIs({ file: path, ...fault.place?.() } as Reported)}: ${fault.message}`, fault.fix);
}
