// The files through which a check's command reaches its tests: package.json, a Makefile, a script.
import { join, posix } from "node:path";
import { nameOf } from "../base/paths.js";
import { isRecord } from "../base/values.js";
import type { Repository } from "../git/repository.js";
import { askGit } from "../git/run.js";
import type { FileChange, FileVersion } from "../git/worktree.js";
import { categoryOf } from "../message/complete.js";
import { checkText } from "../model/checks.js";
import { textsOf } from "../model/task.js";
import { readDiskFile } from "../snapshot/disk.js";
import type { CheckedTask } from "./findings.js";

type Scripts = Record<string, unknown>;

const INTERPRETER =
  /^(?:(?:ba|da|z)?sh|source|\.|exec|env|npx|node|tsx|ts-node|bun|deno|uv|poetry|run|python[\d.]*|ruby|perl|php)$/;
const TOOL_FOLDER = /(?:^|\/)(?:scripts?|tools|ci)\//;

const wordsOf = (text: unknown) => (typeof text === "string" ? (text.match(/[\w:.-]+/g) ?? []) : []);
const textOf = ({ root }: Repository, version: FileVersion) =>
  askGit(root, ["cat-file", "blob", version.slice(7)]) ?? "";

function scriptsIn(manifest: string): Scripts {
  try {
    const { scripts, jest, ava, mocha } = JSON.parse(manifest);
    return { jest, ava, mocha, ...(isRecord(scripts) ? scripts : {}) };
  } catch {
    return {};
  }
}

/** Each target of a Makefile or justfile, with all that follows its name. */
function recipesIn(text: string): Scripts {
  const recipes = text.matchAll(/^([\w.-]+) *:(?!=)(.*(?:\r?\n[ \t].*)*)/gm);
  return Object.fromEntries([...recipes].map(([, target, recipe]) => [target, recipe]));
}

const pytestSettingsIn = (text: string): Scripts => ({
  pytest: text
    .split(/^(?=\[)/m)
    .find((table) => /^\[tool[.:]pytest\b/.test(table))
    ?.trim(),
});

const READERS: [name: RegExp, read: (text: string) => Scripts][] = [
  [/^package\.json$/, scriptsIn],
  [/^(?:(?:GNU)?makefile|justfile)$/i, recipesIn],
  [/^(?:pyproject\.toml|setup\.cfg)$/, pytestSettingsIn],
];

/** The names of the scripts that the commands may start, also through each other. */
function namesReached(scripts: Scripts, commands: readonly string[]): string[] {
  const withHooks = (name: string) => [name, `pre${name}`, `post${name}`];
  const reached = new Set(commands.flatMap(wordsOf).map((word) => (word === "t" ? "test" : word)));
  for (const name of reached)
    for (const word of withHooks(name).flatMap((each) => wordsOf(scripts[each]))) reached.add(word);
  return [...reached].flatMap(withHooks);
}

/** Whether a change touches a script that the commands reach, or the settings of their test runner. */
export function changesScripts(
  repository: Repository,
  change: FileChange,
  commands: readonly string[],
  which: "existing" | "any" = "any",
): boolean {
  const read = READERS.find(([name]) => name.test(nameOf(change.path)))?.[1];
  if (!read) return false;
  const [before, after] = [read(textOf(repository, change.before)), read(textOf(repository, change.after))];
  return namesReached(after, commands)
    .filter((script) => which === "any" || before[script] !== undefined)
    .some((script) => JSON.stringify(before[script]) !== JSON.stringify(after[script]));
}

/** The first word of each command in a shell line, past variables, interpreters and their options. */
function programsIn(line: string): string[] {
  const isProgram = (word: string) => !/^$|^-|^\w+=/.test(word) && !INTERPRETER.test(word);
  return line.split(/[;&|()\n]+/).flatMap((command) => command.split(/[\s"']+/).find(isProgram) ?? []);
}

/**
 * The paths of the programs that a task's checks start. A task's own command may well start the code under test, so
 * there only a folder of tools counts, and not for an infra task, whose work those are.
 */
export function programsOf(root: string, { task, checks }: CheckedTask): string[] {
  return checks.flatMap((check) => {
    const scripts = scriptsIn(readDiskFile(join(root, check.folder, "package.json"))?.text ?? "");
    const lines = [
      checkText(check),
      ...textsOf(namesReached(scripts, [checkText(check)]).map((name) => scripts[name])),
    ];
    const paths = lines.flatMap(programsIn).map((word) => posix.join(check.folder, word));
    return paths.filter(
      (path) => check.source === "config" || (TOOL_FOLDER.test(path) && categoryOf(task) !== "infra"),
    );
  });
}
