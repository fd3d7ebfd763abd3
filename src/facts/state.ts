import { CannotCheck } from "../base/errors.js";
import { shown } from "../base/text.js";
import { CONFIG_FILE, type Config, DEFAULT_CONFIG } from "../config/config.js";
import { findLedger, type LedgerSearch } from "../formats/dtask/find.js";
import { isIgnored, mainCheckout } from "../git/repository.js";
import { DiskSnapshot } from "../snapshot/disk.js";
import { GitSnapshot } from "../snapshot/git.js";
import { findFile, type Snapshot } from "../snapshot/snapshot.js";
import { type Context, configIn, type GitContext } from "./context.js";

/** One version of the project, read. */
export interface State extends LedgerSearch {
  snapshot: Snapshot;
  commit?: string;
  /** The snapshot's own config. One that is not valid counts as the defaults. */
  own?: { id: string | undefined; config: Config };
  /** The checkout that the ledger was read from, when git does not track it. */
  untrackedIn?: string;
}

async function ownConfig(snapshot: Snapshot, previous: State | undefined): Promise<State["own"]> {
  const found = await findFile(snapshot, CONFIG_FILE);
  if (!found) return undefined;
  const { id } = found.entry;
  if (id !== undefined && id === previous?.own?.id) return previous.own;
  try {
    const source = await snapshot.read(found.path, found.entry);
    return source && { id, config: await configIn(source) };
  } catch (error) {
    if (error instanceof CannotCheck) return { id, config: DEFAULT_CONFIG };
    throw error;
  }
}

/** `previous` is a similar state, whose reading is reused. */
export async function readState(
  context: Context,
  snapshot: Snapshot,
  previous?: State,
  commit?: string,
): Promise<State> {
  const own = await ownConfig(snapshot, previous);
  // The ledger may have moved since, so each snapshot's own config has the first word.
  const [here, given] = [own?.config.ledger, context.config.ledger];
  const named = (context.isConfigGiven ? [given ?? here] : [here ?? given]).filter((path) => path !== undefined);
  const orUsual = named.length === 0 || (commit !== undefined && here === undefined);
  return { ...(await findLedger(snapshot, { named, orUsual }, previous)), snapshot, commit, own };
}

export function readCommitState(context: GitContext, commit: string, previous?: State): Promise<State> {
  return readState(context, GitSnapshot.of(context.repository.objects, commit), previous, commit);
}

/** For a state without a ledger: the untracked one on disk, in this worktree or else in the main checkout. */
export async function withUntrackedLedger(context: GitContext, state: State): Promise<State> {
  const { repository, config } = context;
  const where = { named: config.ledger === undefined ? [] : [config.ledger], orUsual: config.ledger === undefined };
  for (const root of [repository.root, mainCheckout(repository)]) {
    const { ledger } = root === undefined ? { ledger: undefined } : await findLedger(new DiskSnapshot(root), where);
    // Unless it is ignored here, the main checkout's ledger is simply another branch's.
    if (ledger && (root === repository.root || isIgnored(repository, ledger.path)))
      return { ...state, ledger, untrackedIn: root };
  }
  return state;
}

export function notesOn({ config }: Context, { ledger, foreign, untrackedIn }: State): string[] {
  const notes = foreign.map(
    (path) => `${shown(path)} holds no dtask tasks, so it is passed over as another tool's file`,
  );
  if (ledger && untrackedIn !== undefined) {
    notes.push(
      `${shown(ledger.path)} is not tracked: it is read from disk, and rules that need an earlier version are skipped`,
    );
  } else if (!ledger && config.ledger !== undefined) {
    notes.push(`${shown(config.ledger)} is absent: only what messages and diffs show is judged`);
  }
  return notes;
}
