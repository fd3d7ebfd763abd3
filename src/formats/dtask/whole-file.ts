import type { Source } from "../../base/source.js";
import { isRecord } from "../../base/values.js";
import type { ListFile } from "../../document/list-tree.js";
import { type LedgerFile, readLedgerFile } from "./file.js";

/** A ledger or archive that parses and has its list. */
export type WholeFile = LedgerFile & ListFile;

export function isWholeFile(file: LedgerFile | undefined): file is WholeFile {
  return file?.document !== undefined && file.listPath !== undefined;
}

/** A ledger file from content that is at hand. `previous` is another version, whose work is reused. */
export function readLedgerText(source: Source, previous?: LedgerFile): Promise<LedgerFile | undefined> {
  const snapshot = { list: async () => new Map(), read: async () => source };
  return readLedgerFile(snapshot, { path: source.path, entry: { kind: "file" } }, false, previous);
}

/** A file's value, with `items` as its list. YAML's bare `tasks:` is an empty one. */
export function dataOf(file: LedgerFile | undefined, items = file?.items): unknown {
  if (!isWholeFile(file)) return undefined;
  const { value } = file.document;
  return isRecord(value) ? { ...value, tasks: items } : items;
}
