import { mkdirSync, readdirSync, rmdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CannotCheck, errorCode } from "../base/errors.js";
import { removeFile } from "../base/remove.js";
import { shown } from "../base/text.js";

const PATIENCE_MS = 60_000;
// Process ids are reused, so a ticket that is this old is stale whoever has its id now.
const STALE_MS = 10 * 60_000;

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === "EPERM";
  }
}

function isLive(folder: string, ticket: string): boolean {
  const path = join(folder, ticket);
  const age = Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0);
  if (age < STALE_MS && isRunning(Number.parseInt(ticket, 10))) return true;
  removeFile(path);
  return false;
}

/** Each process lays down a ticket of its own and holds the lock if it sees no other, so no two can clear a stale lock into each other. */
function tryLock(folder: string, ticket: string): boolean {
  try {
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, ticket), "");
  } catch (error) {
    // The last holder has just removed the folder.
    if (errorCode(error) === "ENOENT") return false;
    throw error;
  }
  if (!readdirSync(folder).some((other) => other !== ticket && isLive(folder, other))) return true;
  removeFile(join(folder, ticket));
  return false;
}

/** Runs `work` while no other dtask-lint process does, among those that use this folder. A killed holder blocks nobody. */
export async function withLock<Value>(folder: string, work: () => Promise<Value>): Promise<Value> {
  const ticket = `${process.pid}-${Math.random().toString(36).slice(2)}`;
  const deadline = Date.now() + PATIENCE_MS;
  while (!tryLock(folder, ticket)) {
    if (Date.now() > deadline)
      throw new CannotCheck(
        "another dtask-lint is still writing",
        `Try again. If none is running, delete ${shown(folder, 300)}`,
      );
    await new Promise((resume) => setTimeout(resume, 5 + Math.random() * 45));
  }
  try {
    return await work();
  } finally {
    removeFile(join(folder, ticket));
    try {
      rmdirSync(folder);
    } catch {
      // Another process has a ticket there already.
    }
  }
}
