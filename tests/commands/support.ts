import { spawn } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { CLI } from "../support/hooks.js";
import { ENV, Repo, scratch } from "../support/repo.js";

/** A folder outside git. */
export function folderWith(path, text) {
  return new Repo(scratch()).write(path, text);
}

/** Runs a command that must succeed, and returns its JSON. */
export function answer(repo, args, options) {
  const { code, stdout, out } = repo.cli([...args, "--format", "json"], options);
  expect(code, out).toBe(0);
  return JSON.parse(stdout);
}

export function addArgs(title, ...more) {
  const acceptance = "Given a visitor When she opens the page Then it loads";
  const fields = { title, description: "Why", category: "ui", acceptance, step: "Write it" };
  return ["add", ...Object.entries(fields).flatMap(([name, value]) => [`--${name}`, value]), ...more];
}

export function archivesIn(repo, folder = "archive") {
  return readdirSync(join(repo.root, folder)).map((name) => join(folder, name));
}

/** Runs the commands side by side, and returns their exit codes. */
export function allAtOnce(calls) {
  const run = ([repo, args]) =>
    new Promise((resolve) =>
      spawn(process.execPath, [CLI, ...args], { cwd: repo.root, env: ENV, stdio: "ignore" }).on("exit", resolve),
    );
  return Promise.all(calls.map(run));
}

export function addWorktree(repo, branch) {
  const worktree = new Repo(join(scratch(), branch));
  repo.git("worktree", "add", "--quiet", "-b", branch, worktree.root);
  return worktree;
}
