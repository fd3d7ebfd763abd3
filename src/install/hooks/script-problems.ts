import { spawnSync } from "node:child_process";
import { delimiter, resolve } from "node:path";
import { findProgram } from "../../base/find-program.js";
import type { Problem } from "../../base/rule.js";
import { listed, shellWord } from "../../base/text.js";
import { findRepository } from "../../git/repository.js";
import { trackedFilesIn } from "../../git/survey.js";
import { hasFile, readText, shortPath } from "../files.js";
import { type Setup, sparseProblem } from "../setup.js";
import { hookNames } from "./hook-folder.js";
import { hookProblems, INIT } from "./hook-problems.js";
import type { Manager } from "./manager.js";
import { lefthookScripts, outsideScripts } from "./other-managers.js";
import { executableScripts } from "./run-bits.js";
import { runnerScript } from "./runner.js";
import { FINDER, GIT_HOOKS, PACKAGE_FOLDER, type Scripts, scriptsIn } from "./scripts.js";

/** What this version installs for the hooks. The finder comes first. */
function scriptsFor(setup: Setup, manager: Manager): Scripts {
  if (manager.kind === "husky") return scriptsIn(setup, manager.folder, hookNames(true));
  if (manager.kind === "plain") return scriptsIn(setup, manager.hooks, GIT_HOOKS);
  if (manager.kind === "lefthook") return lefthookScripts(setup, manager.folder);
  return manager.kind === "outside" ? outsideScripts(setup) : [];
}

/** Starts the program the way the hooks do. */
function startProblem(root: string, finder: string): Problem | undefined {
  const shell = findProgram("sh");
  // Without sh on the PATH, as on Windows, there is nothing to try.
  if (shell === undefined) return undefined;
  // `yarn dtask-lint doctor` can start it by ways that a commit cannot.
  const { NODE_OPTIONS: _, BERRY_BIN_FOLDER: yarnBin, PATH = "", ...env } = process.env;
  const path = PATH.split(delimiter).filter((folder) => folder !== yarnBin);
  const { status, stderr } = spawnSync(shell, ["-c", '. "$0"; dtask_lint --version', finder], {
    cwd: root,
    env: { ...env, PATH: path.join(delimiter) },
    encoding: "utf8",
  });
  if (!status) return undefined;
  const [message = "", fix = ""] = stderr.split("\n").map((line) => line.replace("dtask-lint: ", "").trim());
  return status === 127 && fix ? { message, fix } : { message: `the program does not start: ${message}`, fix: INIT };
}

/** The package's folder depends on where init ran, and not on the version. */
function holdsLines(text: string, lines: string): boolean {
  return text.replace(PACKAGE_FOLDER, "").includes(lines.replace(PACKAGE_FOLDER, ""));
}

function installProblem(setup: Setup, manager: Manager): Problem | undefined {
  const { checkout } = manager;
  const scripts = scriptsFor(setup, manager);
  const [finder] = scripts[0] ?? [];
  const missing = scripts.find(([path]) => !hasFile(checkout, path));
  if (missing) return { message: `${shortPath(checkout, missing[0])} is missing`, fix: INIT };
  const stale = [...scripts, runnerScript(setup, setup.repository.commonDir)]
    .filter(([path, lines]) => !holdsLines(readText(checkout, path) ?? lines, lines))
    .map(([path]) => shortPath(checkout, path));
  if (stale.length > 0) return { message: `another version of dtask-lint wrote ${listed(stale, 3)}`, fix: INIT };
  return finder === undefined ? undefined : startProblem(setup.root, resolve(checkout, finder));
}

async function runBitProblems(manager: Manager): Promise<Problem[]> {
  if (manager.kind !== "plain" || manager.folder === undefined) return [];
  const scripts = executableScripts(manager);
  const lacking = (await trackedFilesIn(manager.checkout, manager.folder))
    .filter(({ path, isExecutable }) => !isExecutable && scripts.includes(path))
    .map(({ path }) => path);
  if (lacking.length === 0) return [];
  const fix = `Run, and commit: git add --chmod=+x ${lacking.map(shellWord).join(" ")}`;
  return [{ message: `git has no run bit for ${listed(lacking, 3)}, so other clones skip them`, fix }];
}

/** What keeps a commit in this worktree from reaching the program. A cause hides what follows from it. */
export async function scriptProblems(setup: Setup, manager: Manager): Promise<Problem[]> {
  const { checkout, folder } = manager;
  const repository = findRepository(checkout) ?? setup.repository;
  const sparse = folder === undefined ? undefined : sparseProblem(repository, `${folder}/${FINDER}`);
  const problems = sparse ? [sparse] : [...hookProblems(manager)];
  if (problems.length === 0)
    problems.push(...[installProblem(setup, manager) ?? [], await runBitProblems(manager)].flat());
  if (checkout === setup.root) return problems;
  return problems.map(({ message, fix }) => ({
    message: `${message}, in the checkout that core.hooksPath points into`,
    fix: `Go to ${checkout} first. ${fix}`,
  }));
}
