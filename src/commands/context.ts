import { type Context, contextFor, isInGit } from "../facts/context.js";
import { unlistedLedgers } from "../facts/project.js";
import { readVersion, type Version, withUntrackedLedgers } from "../facts/version.js";
import { USUAL_PATHS } from "../formats/dtask/find.js";
import { findRepository } from "../git/repository.js";
import { pathFromRoot } from "../snapshot/disk.js";
import { foldersAbove, pathIn } from "../snapshot/snapshot.js";
import { worktreeSnapshot } from "../snapshot/worktree.js";

/** A command means the ledger beside the user, also one that the config does not list yet. */
async function withLedgerNearby(context: Context): Promise<Context> {
  const { config, folder = "" } = context;
  const nearby = foldersAbove(folder).flatMap((each) => USUAL_PATHS.map((path) => pathIn(each, path)));
  const unread = { snapshot: worktreeSnapshot(context), ledgers: [], shadowed: [], notes: [] };
  const listedAt = nearby.findIndex((path) => config.ledger?.includes(path));
  const [nearest] = await unlistedLedgers(unread, listedAt < 0 ? nearby : nearby.slice(0, listedAt));
  return nearest === undefined
    ? context
    : { ...context, config: { ...config, ledger: [nearest] }, isConfigGiven: true };
}

/** Runs `work` in the worktree that `cwd` lies in, or outside git in `cwd` itself, with the config on disk. */
export async function withContext<Value>(
  cwd: string,
  configFile: string | undefined,
  work: (context: Context) => Promise<Value>,
): Promise<Value> {
  const repository = findRepository(cwd);
  const root = repository?.root ?? cwd;
  try {
    const context = await contextFor(repository, worktreeSnapshot({ root, repository }), configFile, root);
    const folder = pathFromRoot(root, cwd);
    return await work(folder ? await withLedgerNearby({ ...context, folder }) : context);
  } finally {
    repository?.objects.close();
  }
}

/** The files as they are at this moment. `previous` is an earlier reading, whose work is reused. */
export async function readDisk(context: Context, previous?: Version): Promise<Version> {
  const version = await readVersion(context, worktreeSnapshot(context), previous);
  return version.ledgers.length > 0 || !isInGit(context) ? version : withUntrackedLedgers(context, version);
}
