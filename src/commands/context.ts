import { foldersAbove } from "../base/paths.js";
import { type Context, contextFor, isInGit } from "../facts/context.js";
import { unlistedLedgers } from "../facts/project.js";
import { readVersion, type Version, withUntrackedLedgers } from "../facts/version.js";
import { usualPathsIn } from "../formats/dtask/find.js";
import { withProject } from "../git/repository.js";
import { pathFromRoot } from "../snapshot/disk.js";
import { worktreeSnapshot } from "../snapshot/worktree.js";

/** A command means the ledger beside the user, also one that the config does not list yet. */
async function withLedgerNearby(context: Context): Promise<Context> {
  const { config, folder = "" } = context;
  const nearby = foldersAbove(folder).flatMap(usualPathsIn);
  const unread = { snapshot: worktreeSnapshot(context), ledgers: [], shadowed: [], notes: [] };
  const listedAt = nearby.findIndex((path) => config.ledger?.includes(path));
  const [nearest] = await unlistedLedgers(unread, listedAt < 0 ? nearby : nearby.slice(0, listedAt));
  return nearest === undefined
    ? context
    : { ...context, config: { ...config, ledger: [nearest] }, isConfigGiven: true };
}

/** Runs `work` in the project that `cwd` lies in, with the config on disk. */
export function withContext<Value>(
  cwd: string,
  configFile: string | undefined,
  work: (context: Context) => Promise<Value>,
) {
  return withProject(cwd, async (project) => {
    const context = await contextFor(project.repository, worktreeSnapshot(project), configFile, project.root);
    const folder = pathFromRoot(project.root, cwd);
    return work(folder ? await withLedgerNearby({ ...context, folder }) : context);
  });
}

/** The files as they are at this moment. `previous` is an earlier reading, whose work is reused. */
export async function readDisk(context: Context, previous?: Version): Promise<Version> {
  const version = await readVersion(context, worktreeSnapshot(context), previous);
  return version.ledgers.length > 0 || !isInGit(context) ? version : withUntrackedLedgers(context, version);
}
