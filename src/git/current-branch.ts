import type { Repository } from "./repository.js";
import { askGit } from "./run.js";

/** Undefined on a detached HEAD. */
export function currentBranch({ root }: Repository): string | undefined {
  return askGit(root, ["symbolic-ref", "--quiet", "HEAD"])?.replace(/^refs\/heads\//, "");
}
