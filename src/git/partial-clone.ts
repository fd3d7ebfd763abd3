import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { memoized } from "../base/values.js";
import { type Repository, readGitConfig } from "./repository.js";
import { git, queryAsync, splitLines } from "./run.js";

/** The remote that a partial clone fetches missing objects from. Its packs tell without a process that it is one. */
const promisorOf = memoized((repository: Repository): string[] => {
  const packs = join(repository.commonDir, "objects", "pack");
  if (!existsSync(packs) || !readdirSync(packs).some((name) => name.endsWith(".promisor"))) return [];
  const settings = [...readGitConfig(repository, "^remote\\..*\\.promisor$")].filter(([, value]) => value === "true");
  return settings.map(([key]) => key.slice("remote.".length, -".promisor".length));
});

/** Fetches the blobs that a partial clone lacks in one go. Left to itself, git would connect once for each. */
export async function fetchBlobs(repository: Repository, wanted: () => readonly string[]): Promise<void> {
  const [remote] = promisorOf(repository);
  if (remote === undefined) return;
  const { root } = repository;
  const ids = [...new Set(wanted())];
  const list = ["rev-list", "--objects", "--missing=print", "--ignore-missing", "--no-object-names", "--stdin"];
  const present = new Set(splitLines(git(root, list, `${ids.join("\n")}\n`)));
  const missing = ids.filter((id) => !present.has(id));
  if (missing.length === 0) return;
  const options = ["--no-tags", "--no-write-fetch-head", "--recurse-submodules=no", "--filter=blob:none", "--stdin"];
  const args = ["-c", "fetch.negotiationAlgorithm=noop", "fetch", ...options, "--", remote];
  // If it fails, git tries again for each blob, and reports the cause then.
  await queryAsync(root, { args, input: `${missing.join("\n")}\n`, read: String }).catch(() => {});
}
