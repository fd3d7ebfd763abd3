import { isAtOrBelow, nameOf } from "../base/paths.js";
import { projectFolder } from "../formats/dtask/ledger.js";
import type { TaskList } from "../model/task-list.js";

const ROOT_TAG = "root";

/** The tag that names a ledger among several: its folder's name, or its path where two folders have one name. */
export function tagOf(ledger: TaskList, ledgers: readonly TaskList[]): string {
  const tags = (list: TaskList) => [nameOf(projectFolder(list.path)) || ROOT_TAG, projectFolder(list.path), list.path];
  const isOwn = (tag: string) => tag !== "" && ledgers.every((other) => other === ledger || !tags(other).includes(tag));
  return (tags(ledger).find(isOwn) ?? ledger.path).replace(/\s/g, "-");
}

export function taggedLedger<List extends TaskList>(
  ledgers: readonly List[],
  tag: string | undefined,
): List | undefined {
  const wanted = tag?.toLowerCase();
  const names = (ledger: List) =>
    [tagOf(ledger, ledgers), projectFolder(ledger.path)].map((name) => name.toLowerCase());
  return wanted === undefined ? undefined : ledgers.find((ledger) => names(ledger).includes(wanted));
}

/** The ledger whose project holds a path, the innermost of several. */
export function nearestLedger<List extends TaskList>(ledgers: readonly List[], path: string): List | undefined {
  const around = ledgers.filter((ledger) => isAtOrBelow(projectFolder(ledger.path), path));
  return around.sort((a, b) => projectFolder(b.path).length - projectFolder(a.path).length)[0];
}

/** The one ledger whose folder holds all of these paths that any holds. */
export function ledgerHolding<List extends TaskList>(
  ledgers: readonly List[],
  paths: Iterable<string>,
): List | undefined {
  const holders = new Set<List>();
  for (const path of paths) {
    const ledger = nearestLedger(ledgers, path);
    if (ledger) holders.add(ledger);
  }
  return holders.size === 1 ? [...holders][0] : undefined;
}
