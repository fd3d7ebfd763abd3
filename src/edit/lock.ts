// Each process that wants the lock puts a ticket of its own into the lock's folder, and holds the lock if it sees no
// other. So two that both remove a dead holder's ticket cannot both take its place.
import { existsSync, readdirSync, readlinkSync, rmdirSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { CannotCheck, errorCode } from "../base/errors.js";
import { makeFolder, removeFile } from "../base/files.js";
import { shown } from "../base/text.js";
import { once } from "../base/values.js";

const WAIT_MS = 60_000;
const RENEW_MS = 1000;
const EXPIRY_MS = 10_000;
const PID_NAMESPACE = "/proc/self/ns/pid";

/** A process id means something only on its own machine, and in its own container. */
const machineId = once(() => `${crc32(hostname() + (existsSync(PID_NAMESPACE) ? readlinkSync(PID_NAMESPACE) : ""))}`);

const heldTickets = new Set<string>();

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === "EPERM";
  }
}

/** A ticket lasts while its holder renews it, as a running process of that id may be another one by now. */
function removeIfDead(folder: string, ticket: string): boolean {
  const path = join(folder, ticket);
  const [pid, machine] = ticket.split("-");
  const age = Math.abs(Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0));
  if (age < EXPIRY_MS && (machine !== machineId() || isRunning(Number(pid)))) return false;
  removeFile(path);
  return true;
}

function tryLock(folder: string, ticket: string): boolean {
  try {
    makeFolder(folder);
    writeFileSync(join(folder, ticket), "");
  } catch (error) {
    // The last holder has just removed the folder.
    if (errorCode(error) === "ENOENT") return false;
    throw error;
  }
  if (readdirSync(folder).every((other) => other === ticket || removeIfDead(folder, other))) return true;
  removeFile(join(folder, ticket));
  return false;
}

function renew(ticket: string): boolean {
  try {
    utimesSync(ticket, new Date(), new Date());
    return true;
  } catch (error) {
    return errorCode(error) !== "ENOENT";
  }
}

/** Call it before each write. A holder that stood still for too long may have lost the lock to another process. */
export function confirmLock(): void {
  if (![...heldTickets].every(renew))
    throw new CannotCheck("another dtask-lint began to write while this one was held up", "Try again.");
}

/** Runs `work` while no other dtask-lint does, among those that use this folder. */
export async function withLock<Value>(folder: string, work: () => Promise<Value>): Promise<Value> {
  const ticket = `${process.pid}-${machineId()}-${Math.random().toString(36).slice(2)}`;
  const deadline = Date.now() + WAIT_MS;
  while (!tryLock(folder, ticket)) {
    if (Date.now() > deadline)
      throw new CannotCheck(
        "another dtask-lint is still writing",
        `Try again. If none is running, delete ${shown(folder, 300)}`,
      );
    await new Promise((resume) => setTimeout(resume, 5 + Math.random() * 45));
  }
  const path = join(folder, ticket);
  const renewal = setInterval(renew, RENEW_MS, path).unref();
  heldTickets.add(path);
  try {
    return await work();
  } finally {
    clearInterval(renewal);
    heldTickets.delete(path);
    removeFile(path);
    try {
      rmdirSync(folder);
    } catch {
      // Another process has a ticket there already.
    }
  }
}
