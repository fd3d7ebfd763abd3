import { lstatSync, mkdirSync, readdirSync, readFileSync, readlinkSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect } from "vitest";
import { PROJECT } from "../support/hooks.js";
import { createRepo, expectRefused, Repo, scratch } from "../support/repo.js";
import { completed, task } from "../support/tasks.js";

export const PACKAGE = '{\n  "name": "shop",\n  "devDependencies": { "dtask-lint": "^0.1.0" }\n}\n';

/** A repository without hooks, in which task 2 waits for task 1. */
export function project(files = {}, options = {}) {
  const tasks = [task(1, { status: "InProgress" }), task(2, { blocked_by: [1] })];
  return createRepo({ hooks: false, tasks, files: { ".gitignore": "node_modules\n", ...files }, ...options });
}

export function succeed(result) {
  expect(result.code, result.out).toBe(0);
  return result;
}

/** Runs init and commits what it wrote. */
export function setUp(repo, args = [], options = undefined) {
  const result = succeed(repo.cli(["init", ...args], options));
  repo.commit("Set up dtask-lint");
  return result;
}

/** A false completion is refused, and a true one passes and unblocks its dependent on disk. */
export function expectGated(repo, env = undefined) {
  const commit = () => repo.tryGit(["commit", "-m", completed(1)], { env });
  repo.write("work.txt", "done\n").git("add", "work.txt");
  expectRefused(commit(), "message/status");
  repo.edit(1, { status: "Done" }).git("add", repo.ledger);
  succeed(commit());
  expect(repo.tasks()[1].blocked_by).toEqual([]);
  expect(repo.status()).toBe("");
}

export function linkAt(repo, path, target) {
  mkdirSync(dirname(join(repo.root, path)), { recursive: true });
  symlinkSync(target, join(repo.root, path));
}

/** What a package manager would put there. */
export function linkPackage(repo, folder = ".") {
  linkAt(repo, `${folder}/node_modules/dtask-lint`, PROJECT);
}

export function cloneOf(repo) {
  const clone = new Repo(scratch());
  clone.git("clone", "--quiet", "--template=", repo.root, ".");
  return clone;
}

export function worktreeOf(repo, ...start) {
  const worktree = new Repo(join(scratch(), "side 工作"));
  repo.git("worktree", "add", "--quiet", "-b", "side", worktree.root, ...start);
  return worktree;
}

export function addRemote(repo) {
  const remote = scratch();
  repo.git("init", "--quiet", "--bare", "--template=", remote);
  repo.git("remote", "add", "origin", remote);
}

/** Each file's mode and content, with git's hooks and settings, and without what uninstall keeps. */
export function filesOf(root) {
  const paths = readdirSync(root, { recursive: true }).filter(
    (path) => !/^\.git\/(?!hooks.|config$|dtask-lint)|^dtask-lint\.yaml$/.test(path),
  );
  return Object.fromEntries(
    paths.map((name) => {
      const [path, entry] = [join(root, name), lstatSync(join(root, name))];
      const content = entry.isSymbolicLink() ? readlinkSync(path) : entry.isFile() && readFileSync(path, "latin1");
      return [name, `${entry.mode.toString(8)} ${content}`];
    }),
  );
}

/** init twice changes nothing, and uninstall puts every byte back. */
export function expectReversible(repo, args = []) {
  const before = filesOf(repo.root);
  succeed(repo.cli(["init", ...args]));
  const installed = filesOf(repo.root);
  expect(succeed(repo.cli(["init", ...args])).out).toContain("Everything is in place already");
  expect(filesOf(repo.root)).toEqual(installed);
  succeed(repo.cli(["uninstall"]));
  expect(filesOf(repo.root)).toEqual(before);
  repo.remove("dtask-lint.yaml");
}

/** A PATH that has these programs and no others. */
export function pathWith(repo, ...programs) {
  const folder = scratch();
  for (const name of programs)
    symlinkSync(repo.run("sh", ["-c", `command -v ${name}`]).stdout.trim(), join(folder, name));
  return folder;
}
