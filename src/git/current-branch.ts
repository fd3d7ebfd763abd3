import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Repository } from "./repository.js";
import { askGit } from "./run.js";

/** Undefined on a detached HEAD. */
export function currentBranch({ root, gitDir }: Repository): string | undefined {
  const name = /^ref: refs\/heads\/(.*)/.exec(readFileSync(join(gitDir, "HEAD"), "utf8"))?.[1];
  // Under reftable the file holds this placeholder.
  if (name !== ".invalid") return name;
  return askGit(root, ["symbolic-ref", "--quiet", "HEAD"])?.replace(/^refs\/heads\//, "");
}
