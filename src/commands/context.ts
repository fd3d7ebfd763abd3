import type { Project } from "../edit/write.js";
import { type Context, contextFor, isInGit } from "../facts/context.js";
import { readState, type State, withUntrackedLedger } from "../facts/state.js";
import { findRepository } from "../git/repository.js";
import { DiskSnapshot } from "../snapshot/disk.js";

/** Where a command works: the files on disk, and the config that goes with them. */
export interface Site extends Project, Context {}

/** Runs `work` in the worktree that `cwd` lies in, or outside git in `cwd` itself. */
export async function withContext<Value>(
  cwd: string,
  configFile: string | undefined,
  work: (site: Site) => Promise<Value>,
): Promise<Value> {
  const repository = findRepository(cwd);
  const root = repository?.root ?? cwd;
  try {
    return await work({ root, ...(await contextFor(repository, new DiskSnapshot(root), configFile)) });
  } finally {
    repository?.objects.close();
  }
}

/** The files as they are at this moment. `previous` is an earlier reading, whose work is reused. */
export async function readDisk(site: Site, previous?: State): Promise<State> {
  const state = await readState(site, new DiskSnapshot(site.root), previous);
  return state.ledger || !isInGit(site) ? state : withUntrackedLedger(site, state);
}
