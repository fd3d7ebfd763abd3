import { pathIn } from "../../base/paths.js";
import { isRecord } from "../../base/values.js";
import { hasFile, readText } from "../files.js";
import { readPackage } from "./package-json.js";
import { packageManagerOf } from "./package-manager.js";

/** npm's placeholder, a script that cannot fail, and one that does not end by itself. */
const NOT_A_CHECK =
  /no test specified|^\s*(?:echo [^;&|]*|true|exit 0|:)?\s*$|\|\| *(?:true|exit 0)|--watch(?!\S*=false)|\b(?:watch|nodemon)(?: |$)|--ui\b|cypress open/;

function nodeCommand(root: string, folder: string): string | undefined {
  const { scripts } = readPackage(root, pathIn(folder, "package.json"));
  if (!isRecord(scripts) || typeof scripts.test !== "string" || NOT_A_CHECK.test(scripts.test)) return undefined;
  const { name } = packageManagerOf(root, folder);
  // `bun test` is Bun's own runner, and not the script.
  return name === "bun" ? "bun run test" : `${name} test`;
}

/** The command that runs the tests of the project in this folder, when there is exactly one. */
export function testCommandOf(root: string, folder: string): string | undefined {
  const has = (name: string) => hasFile(root, pathIn(folder, name));
  const holds = (name: string, pattern: RegExp) => pattern.test(readText(root, pathIn(folder, name)) ?? "");
  const usesPytest = has("pytest.ini") || holds("pyproject.toml", /^\[tool\.pytest\b/m);
  const commands = [
    nodeCommand(root, folder),
    has("Cargo.toml") && "cargo test",
    has("go.mod") && "go test ./...",
    usesPytest && `${has("uv.lock") ? "uv run " : has("poetry.lock") ? "poetry run " : ""}pytest`,
  ].filter((command) => typeof command === "string");
  if (commands.length === 1) return commands[0];
  return holds("Makefile", /^test *:(?!=)/m) ? "make test" : undefined;
}
