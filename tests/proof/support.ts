import { spawn, spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, vi } from "vitest";
import { createRepo, ENV } from "../support/repo.js";
import { task } from "../support/tasks.js";

/** A process that has ended and that nobody has collected yet does not count. */
function isRunning(pid) {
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

export const FINISH = "[Task#1] Task 1 - completed";

/** A check that passes once sum.js is right, and counts its runs. */
export const COUNTED = "echo >>.git/runs; grep -q right sum.js";
export const runsIn = (repo) => (repo.has(".git/runs") ? repo.read(".git/runs").length : 0);

/** A repository with Task#1 in progress. `verify` is the config's command. */
export function project({ verify, config = "", fields, others = [], ...options } = {}) {
  return createRepo({
    tasks: [task(1, { status: "InProgress", ...fields }), ...others],
    config: `${verify === undefined ? "" : `verify: ${JSON.stringify(verify)}\n`}${config}`,
    ...options,
  });
}

/** Writes the task's code, and sets it Done on disk. */
export const finish = (repo, code = "right") => repo.write("sum.js", code).edit(1, { status: "Done" });

export const lastMessage = (repo) => repo.git("log", "-1", "--format=%B");

/** What GitHub Actions tells a job about a pull request from HEAD into main, or about a push to main. */
export function gitHub(repo, { pushedOnto } = {}) {
  const [head, repository] = [repo.git("rev-parse", "HEAD"), { default_branch: "main" }];
  const event = pushedOnto
    ? { before: pushedOnto, after: head, ref: "refs/heads/main" }
    : { pull_request: { base: { sha: repo.git("rev-parse", "main"), ref: "main" }, head: { sha: head } } };
  repo.write(".git/event.json", JSON.stringify({ ...event, repository }));
  return {
    env: {
      CI: "true",
      GITHUB_ACTIONS: "true",
      GITHUB_EVENT_NAME: pushedOnto ? "push" : "pull_request",
      GITHUB_EVENT_PATH: join(repo.root, ".git/event.json"),
      GITHUB_STEP_SUMMARY: join(repo.root, ".git/summary.md"),
    },
  };
}

/** Starts a program in a process group of its own, as a terminal does. */
export function start(repo, program, args) {
  const child = spawn(program, args, { cwd: repo.root, env: ENV, detached: true, stdio: ["ignore", "pipe", "pipe"] });
  const chunks = [];
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => chunks.push(chunk));
  const ended = new Promise((resolve) =>
    child.on("close", (code, signal) => resolve({ code, signal, out: chunks.join("") })),
  );
  return { ended, signal: (name) => process.kill(-child.pid, name) };
}
