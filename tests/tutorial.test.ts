import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CLI, PROJECT } from "./support/hooks.js";
import { Repo, scratch } from "./support/repo.js";

const PAGE = join(PROJECT, "docs", "tutorial.md");
const BLOCK = /(?<=^```console\n).*?(?=^```$)/gms;
const COMMAND = /^\$ (?:.*\\\n)*.*\n/gm;
const END = "=== exit";

/** Without what differs from run to run. */
const steady = (output) =>
  output
    .replace(/\b(?=\w*\d)[0-9a-f]{7}\b|\b[a-f]{7}\b/g, "1a2b3c4")
    .replace(/(?<=task_archive_)\d{4}-\d\d/g, "YYYY-MM")
    .replace(/\b\d{4}-\d\d-\d\d\b/g, "YYYY-MM-DD")
    .replace(/\b\d+(?:\.\d)? s\b/g, "0.1 s");

// After a change in what the commands print, `vitest run --update` writes the page anew.
test("a team's week runs as the tutorial shows it, and no correct step is refused", async () => {
  const page = readFileSync(PAGE, "utf8");
  const commands = page.match(BLOCK).flatMap((block) => block.match(COMMAND));
  const home = new Repo(scratch()).write("bin/dtask-lint", `#!/bin/sh\nexec node "${CLI}" "$@"\n`, 0o755);
  const script = commands.map((command) => `${command.slice(2)}echo "${END} $?"\n`).join("");
  const env = { PATH: `${join(home.root, "bin")}:${process.env.PATH}` };
  const { stdout } = home.run("sh", ["-c", `exec 2>&1\n${script}`], { env });

  const results = [...stdout.matchAll(new RegExp(`(.*?)${END} (\\d+)\n`, "gs"))];
  expect(results).toHaveLength(commands.length);
  const transcripts = commands.map((command, index) => {
    const [, output, code] = results[index];
    expect(Number(code), command + output).toBe(command.includes("# refused") ? 1 : 0);
    return command + steady(output.replaceAll(home.root, "~"));
  });
  const rerun = page.replace(BLOCK, (block) => transcripts.splice(0, block.match(COMMAND).length).join(""));
  await expect(rerun).toMatchFileSnapshot(PAGE);
});
