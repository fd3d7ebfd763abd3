import { CannotCheck } from "../base/errors.js";
import { shown } from "../base/text.js";
import type { Reported } from "../check/report.js";
import type { State } from "../check/state.js";
import type { Ledger } from "../ledger/ledger.js";
import { isWholeFile, type WholeFile } from "../ledger/whole-file.js";
import { whereIs } from "../report/text.js";
import type { Site } from "./site.js";

/** A state whose ledger and archives could all be read. */
export interface Sound extends State {
  ledger: Ledger & { file: WholeFile };
}

export function soundState({ config }: Site, state: State): Sound {
  const { ledger } = state;
  if (!ledger) {
    const what = config.ledger === undefined ? "there is no ledger here" : `${shown(config.ledger)} does not exist`;
    throw new CannotCheck(what, "dtask-lint init creates one.");
  }
  const { path, fault } = ledger.files.find((file): boolean => !isWholeFile(file)) ?? {};
  if (path === undefined) return state as Sound;
  if (fault instanceof Error) throw fault;
  if (!fault) throw new CannotCheck(`${shown(path)} has no task list`, 'Put the tasks in a list under "tasks".');
  throw new CannotCheck(`${whereIs({ file: path, ...fault.place?.() } as Reported)}: ${fault.message}`, fault.fix);
}
