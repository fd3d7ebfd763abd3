import { nameOf } from "../base/paths.js";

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
