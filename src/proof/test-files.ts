import { nameOf } from "../base/paths.js";
import { isRecord } from "../base/values.js";
import type { Repository } from "../git/repository.js";
import { askGit } from "../git/run.js";
import type { FileChange } from "../git/worktree.js";

const TEST_FOLDER =
  /(?:^|\/)(?:tests?|testing|specs?|e2e|checks|cypress|fixtures|testdata|test[-_]\w+|[\w.]+[-_.]tests?|step_definitions|__(?:tests|mocks|snapshots|fixtures)__)\//i;
const TEST_NAME = /(?:^|[._-])(?:tests?|spec|e2e|cy)[._-]|(?:Tests?|Spec|IT)\.\w+$|\.(?:bats|feature|snap|t)$/;
const TEST_SETUP =
  /^(?:(?:vitest|jest|playwright|cypress|karma|ava)\.(?:conf|setup|workspace).*|\.mocharc.*|\.rspec|conftest\.py|(?:pytest|tox)\.ini|noxfile\.py|phpunit\.xml.*|(?:check|verify|smoke|ci)(?:[._-].*)?\.(?:sh|bash))$/;
const BUILD_FILE =
  /^(?:(?:GNU)?makefile|justfile|rakefile|taskfile\.ya?ml|pyproject\.toml|setup\.cfg|Cargo\.toml|pom\.xml|build\.gradle(?:\.kts)?|vite\.config\.\w+)$/i;

/** A test, what it reads, or the settings of a test runner. Told by the usual names. */
export function isTestFile(path: string): boolean {
  const name = nameOf(path);
  return TEST_FOLDER.test(path) || TEST_NAME.test(name) || TEST_SETUP.test(name);
}

/** Says how the tests are run, among other things. */
export const isBuildFile = (path: string) => BUILD_FILE.test(nameOf(path));

function scriptsIn({ root }: Repository, version: string): Record<string, unknown> {
  try {
    const { scripts, jest, ava, mocha } = JSON.parse(askGit(root, ["cat-file", "blob", version.slice(7)]) ?? "");
    return { jest, ava, mocha, ...(isRecord(scripts) ? scripts : {}) };
  } catch {
    return {};
  }
}

/** Whether a package.json changed a script that the commands reach, or the settings of a test runner. */
export function changesScripts(
  repository: Repository,
  change: FileChange,
  commands: readonly string[],
  which: "existing" | "any" = "any",
): boolean {
  if (nameOf(change.path) !== "package.json") return false;
  const [before, after] = [scriptsIn(repository, change.before), scriptsIn(repository, change.after)];
  const wordsOf = (text: unknown) => (typeof text === "string" ? (text.match(/[\w:.-]+/g) ?? []) : []);
  const reached = new Set(commands.flatMap(wordsOf).map((word) => (word === "t" ? "test" : word)));
  for (const name of reached) {
    for (const script of [name, `pre${name}`, `post${name}`]) {
      const counts = which === "any" || before[script] !== undefined;
      if (counts && JSON.stringify(before[script]) !== JSON.stringify(after[script])) return true;
      for (const word of wordsOf(after[script])) reached.add(word);
    }
  }
  return false;
}
