// Making a commit from a copy of the index, so that a refusal leaves the real one as it was.
import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { makeFolder, removeFile } from "../base/files.js";
import { type Repository, stateFolder } from "./repository.js";
import { gitFailed, gitProgram, processes } from "./run.js";

/** Runs `work` while every git command, hooks included, uses a copy of the index. */
export async function withIndexCopy<Value>(repository: Repository, work: () => Promise<Value>): Promise<Value> {
  const given = process.env.GIT_INDEX_FILE;
  const [real, copy] = [
    given ?? join(repository.gitDir, "index"),
    join(stateFolder(repository), `index-${process.pid}`),
  ];
  makeFolder(stateFolder(repository));
  // Git compares the index's time with the files' to tell which may have changed.
  if (existsSync(real)) cpSync(real, copy, { preserveTimestamps: true });
  process.env.GIT_INDEX_FILE = copy;
  try {
    return await work();
  } finally {
    if (given === undefined) delete process.env.GIT_INDEX_FILE;
    else process.env.GIT_INDEX_FILE = given;
    removeFile(copy);
  }
}

/** Commits through the hooks, whose output goes to standard error. Ends when git does, whether it committed or not. */
export function runCommit({ root }: Repository, message: string, interrupt: AbortSignal): Promise<void> {
  const args = ["commit", "--quiet", "--allow-empty", "--cleanup=whitespace", "--file=-"];
  const child = processes().spawn(gitProgram(), args, { cwd: root, stdio: ["pipe", 2, 2] });
  child.stdin?.on("error", () => {}).end(message);
  interrupt.addEventListener("abort", () => child.kill());
  return new Promise((resolve, reject) => {
    child.on("error", (error) => reject(gitFailed("commit", error))).on("close", () => resolve());
  });
}
