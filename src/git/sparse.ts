import { existsSync } from "node:fs";
import { join } from "node:path";
import type { ChangedFile } from "./diff.js";
import type { Repository } from "./repository.js";
import { git, splitLines } from "./run.js";

export function isSparse({ gitDir }: Repository): boolean {
  return existsSync(join(gitDir, "info", "sparse-checkout"));
}

/** The files of the index that a sparse checkout leaves off the disk. */
export function pathsLeftOut({ root }: Repository): ChangedFile[] {
  return splitLines(git(root, ["ls-files", "-z", "-t", "--stage"]), "\0").flatMap((record) => {
    const [lead, mode = "", id = ""] = /^S (\d+) (\w+) \d\t/.exec(record) ?? [];
    return lead === undefined ? [] : { path: record.slice(lead.length), now: { mode, id } };
  });
}
