import { spawnSync } from "node:child_process";
import {
  chmodSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { CLI, installHooks, PROJECT } from "./hooks.js";
import { ledgerText } from "./tasks.js";

/** Nothing of the developer's own programs, settings or CI reaches a test: see machine.ts. */
export const ENV = {
  PATH: process.env.TEST_PATH,
  HOME: process.env.TEST_HOME,
  XDG_CACHE_HOME: join(PROJECT, "node_modules", ".cache"),
  LC_ALL: "C",
  GIT_CONFIG_GLOBAL: "/dev/null",
  GIT_CONFIG_NOSYSTEM: "1",
  GIT_AUTHOR_NAME: "Test Author",
  GIT_AUTHOR_EMAIL: "author@example.com",
  GIT_COMMITTER_NAME: "Test Author",
  GIT_COMMITTER_EMAIL: "author@example.com",
  GIT_EDITOR: "true",
  // Else each commit starts one more git, for nothing.
  GIT_CONFIG_PARAMETERS: "'maintenance.auto=false' 'receive.autogc=false'",
};

/** A folder that is deleted when the test ends. */
export function scratch() {
  const path = realpathSync.native(mkdtempSync(join(tmpdir(), "dtask-lint-test-")));
  onTestFinished(() => rmSync(path, { recursive: true, force: true }));
  return path;
}

export class Repo {
  constructor(root) {
    this.root = root;
    this.ledger = "task.json";
  }

  /** `out` is standard output and standard error together. */
  run(program, args, { env, input, cwd = "." } = {}) {
    const options = { cwd: join(this.root, cwd), env: { ...ENV, ...env }, input, encoding: "utf8", maxBuffer: 1 << 30 };
    const { status, stdout, stderr } = spawnSync(program, args, options);
    return { code: status, stdout, stderr, out: `${stdout}${stderr}` };
  }

  tryGit(args, options) {
    return this.run("git", args, options);
  }

  /** Must succeed. Returns standard output, without the last line break. */
  git(...args) {
    const { code, stdout, out } = this.tryGit(args);
    expect(code, `git ${args.join(" ")}\n${out}`).toBe(0);
    return stdout.trimEnd();
  }

  cli(args = [], options) {
    return this.run(process.execPath, [CLI, ...args], options);
  }

  /** A check's JSON result, with its exit code and `errors` and `warnings` as lists of rule ids. */
  check(args = [], options) {
    const { code, stdout, out } = this.cli([...args, "--format", "json"], options);
    expect(code, out).not.toBe(2);
    const result = JSON.parse(stdout);
    const rules = (level) => result.findings.filter(({ severity }) => severity === level).map(({ rule }) => rule);
    return { code, out, ...result, errors: rules("error"), warnings: rules("warning") };
  }

  write(path, content, mode) {
    mkdirSync(dirname(join(this.root, path)), { recursive: true });
    writeFileSync(join(this.root, path), content);
    if (mode) chmodSync(join(this.root, path), mode);
    return this;
  }

  read(path) {
    return readFileSync(join(this.root, path), "utf8");
  }

  has(path) {
    return existsSync(join(this.root, path));
  }

  remove(path) {
    rmSync(join(this.root, path), { recursive: true });
    return this;
  }

  setTasks(tasks) {
    return this.write(this.ledger, ledgerText(tasks));
  }

  /** The JSON ledger's tasks on disk, or at a revision (`""` is the index). */
  tasks(revision) {
    return JSON.parse(revision === undefined ? this.read(this.ledger) : this.git("show", `${revision}:${this.ledger}`))
      .tasks;
  }

  /** Changes fields of one task on disk. */
  edit(id, fields) {
    return this.setTasks(this.tasks().map((task) => (task.id === id ? { ...task, ...fields } : task)));
  }

  /** Stages everything and commits through the hooks. */
  tryCommit(message, ...flags) {
    this.git("add", "-A");
    return this.tryGit(["commit", "-m", message, ...flags]);
  }

  /** The same, and it must pass. */
  commit(message, ...flags) {
    const result = this.tryCommit(message, ...flags);
    expect(result.code, result.out).toBe(0);
    return result;
  }

  /** Commits everything past the hooks. Returns the id. */
  force(message, ...flags) {
    this.commit(message, "--no-verify", "--allow-empty", ...flags);
    return this.git("rev-parse", "HEAD");
  }

  status() {
    return this.git("status", "--porcelain");
  }
}

/** A repository on `main`. With `tasks`, `config` or `files`, they are its first commit. */
export function createRepo({
  tasks,
  config,
  files = {},
  hooks = true,
  ledger = "task.json",
  init = [],
  root = scratch(),
} = {}) {
  const repo = new Repo(root);
  repo.ledger = ledger;
  repo.git("init", "--quiet", "--template=", "--initial-branch=main", ...init);
  if (tasks) repo.setTasks(tasks);
  if (config !== undefined) repo.write("dtask-lint.yaml", config);
  for (const [path, content] of Object.entries(files)) repo.write(path, content);
  if (tasks || config !== undefined || Object.keys(files).length > 0) repo.commit("[Plan] Start");
  if (hooks) installHooks(repo);
  return repo;
}

/** The rule ids in text output. */
export function rulesIn({ out }, level = "error") {
  return [...out.matchAll(new RegExp(`(?:^|: )${level}: .* \\[([a-z]+/[a-z-]+)\\]$`, "gm"))].map((match) => match[1]);
}

export function expectRefused(result, ...rules) {
  expect(rulesIn(result), result.out).toEqual(rules);
  expect(result.code).toBe(1);
}
