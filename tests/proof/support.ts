import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, vi } from "vitest";

/** A process that has ended and that nobody has collected yet does not count. */
export function isRunning(pid) {
  return /^\s*[^Z\s]/.test(spawnSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" }).stdout);
}

/** The process id that a check writes to this file, once it is there. */
export function pidIn(folder, name) {
  const path = join(folder, name);
  return vi.waitUntil(() => existsSync(path) && Number(readFileSync(path, "utf8")), { timeout: 60_000 });
}

export function expectEnded(pid) {
  return expect.poll(() => isRunning(pid), { timeout: 10_000 }).toBe(false);
}
