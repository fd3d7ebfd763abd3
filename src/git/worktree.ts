import { lstatSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { PLAIN_DIFF, readDiff } from "./diff.js";
import type { Repository } from "./repository.js";
import { git, literalPath, splitLines } from "./run.js";

/** A file's mode and blob id, as `100644 5d3f…`. */
export type FileVersion = string;
export const ABSENT: FileVersion = "";

export const fileVersion = (mode = "0", id = ""): FileVersion => (Number(mode) === 0 ? ABSENT : `${mode} ${id}`);

/** A path that is not the same in HEAD, in the index and on disk. */
export interface PathStatus {
  path: string;
  inHead: FileVersion;
  inIndex: FileVersion;
  /** The mode on disk, where the disk differs from the index. `new` for a file that git does not track. */
  diskMode?: string;
}

export interface GitStatus {
  head: string | undefined;
  paths: PathStatus[];
}

/** One scan of the worktree. Ignored files are left out. */
export function readStatus({ root }: Repository): GitStatus {
  const flags = ["--porcelain=v2", "-z", "--branch", "--no-ahead-behind", "--no-renames", "--untracked-files=all"];
  const records = splitLines(git(root, ["status", ...flags]), "\0");
  const paths = new Map<string, PathStatus>();
  for (const record of records) {
    const fields = record.split(" ");
    const [kind, letters = "", , headMode, indexMode, diskMode, headId, indexId] = fields;
    if (kind === "#") continue;
    const path = fields.slice(kind === "1" ? 8 : kind === "u" ? 10 : 1).join(" ");
    if (kind === "1") {
      const [inHead, inIndex] = [fileVersion(headMode, headId), fileVersion(indexMode, indexId)];
      paths.set(path, { path, inHead, inIndex, diskMode: letters.endsWith(".") ? undefined : diskMode });
    } else paths.set(path, { path, inHead: paths.get(path)?.inHead ?? ABSENT, inIndex: ABSENT, diskMode: "new" });
  }
  return { head: /^# branch\.oid (\w+)$/.exec(records[0] ?? "")?.[1], paths: [...paths.values()] };
}

/** What `git add` would stage for each path. A changed submodule or a nested repository has no such version. */
export function versionsOnDisk(
  { root }: Repository,
  paths: readonly PathStatus[],
): Map<string, FileVersion | undefined> {
  const versions = new Map<string, FileVersion | undefined>();
  const files: [path: string, mode: string][] = [];
  for (const { path, inIndex, diskMode } of paths) {
    const isGone = diskMode === undefined || Number(diskMode) === 0;
    const stats = isGone ? undefined : lstatSync(join(root, path), { throwIfNoEntry: false });
    if (!stats) versions.set(path, diskMode === undefined ? inIndex : ABSENT);
    else if (stats.isSymbolicLink()) {
      const id = git(root, ["hash-object", "--stdin"], readlinkSync(join(root, path))).trim();
      versions.set(path, fileVersion("120000", id));
    } else if (!stats.isFile()) versions.set(path, undefined);
    else files.push([path, diskMode !== "new" ? (diskMode as string) : stats.mode & 0o100 ? "100755" : "100644"]);
  }
  // Git reads a quoted path with C's escapes, which lets a name hold a line break.
  const input = files.map(([path]) => `"${path.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"\n`).join("");
  const ids = input === "" ? [] : splitLines(git(root, ["hash-object", "--stdin-paths"], input));
  for (const [index, [path, mode]] of files.entries()) versions.set(path, fileVersion(mode, ids[index]));
  return versions;
}

export interface FileChange {
  path: string;
  before: FileVersion;
  after: FileVersion;
}

/** What differs between two commits; or, given one, what it changed. */
export function changesBetween({ root }: Repository, ...commits: string[]): FileChange[] {
  const output = git(root, [
    "diff-tree",
    "-r",
    "--root",
    "--no-commit-id",
    "--no-renames",
    ...PLAIN_DIFF,
    ...commits,
    "--",
  ]);
  const { files } = readDiff(output.split("\0"), 0);
  return files.map(({ path, was, now }) => ({
    path,
    before: fileVersion(was?.mode, was?.id),
    after: fileVersion(now?.mode, now?.id),
  }));
}

/** Runs a git command on any number of paths, each taken as it is written. */
export function gitOnPaths({ root }: Repository, args: readonly string[], paths: readonly string[]): void {
  const input = paths.map((path) => `${literalPath(path)}\0`).join("");
  if (paths.length > 0) git(root, [...args, "--pathspec-from-file=-", "--pathspec-file-nul"], input);
}
