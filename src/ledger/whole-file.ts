import type { Source } from "../base/source.js";
import { isRecord } from "../base/values.js";
import type { ListFile } from "../document/list-entries.js";
import { sameData } from "../document/same-data.js";
import { type LedgerFile, readLedgerFile } from "./file.js";

/** A ledger or archive that parses and has its list. */
export type WholeFile = LedgerFile & ListFile;

export function isWholeFile(file: LedgerFile | undefined): file is WholeFile {
  return file?.document !== undefined && file.listPath !== undefined;
}

/** A ledger file from content that is at hand. `like` is another version, whose work is reused. */
export function readLedgerText(source: Source, like?: LedgerFile): Promise<LedgerFile | undefined> {
  const snapshot = { list: async () => new Map(), read: async () => source };
  return readLedgerFile(snapshot, { path: source.path, entry: { kind: "file" } }, false, like);
}

/** Whether `edited` is `original` with these items as its list, and nothing else changed. */
export function holdsExactly(edited: LedgerFile | undefined, original: WholeFile, items: readonly unknown[]): boolean {
  const { value } = original.document;
  return isWholeFile(edited) && sameData(edited.document.value, isRecord(value) ? { ...value, tasks: items } : items);
}
