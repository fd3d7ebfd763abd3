import { isSparse, pathsLeftOut } from "../git/index-file.js";
import type { Project } from "../git/repository.js";
import { DiskSnapshot } from "./disk.js";
import { GitSnapshot } from "./git.js";
import type { Snapshot } from "./snapshot.js";

/** The files on disk. What a sparse checkout leaves off the disk is not deleted, so it comes from the index. */
export function worktreeSnapshot({ root, repository }: Project): Snapshot {
  const disk = new DiskSnapshot(root);
  if (!repository || !isSparse(repository)) return disk;
  const leftOut = GitSnapshot.of(repository.objects, undefined).with(pathsLeftOut(repository));
  return {
    list: async (folder) => new Map([...(await leftOut.list(folder)), ...(await disk.list(folder))]),
    read: (path, entry) => (entry.id === undefined ? disk : leftOut).read(path, entry),
  };
}
