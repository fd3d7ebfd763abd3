import { expect, test } from "vitest";
import { withRemote } from "../support/remote.js";
import { task } from "../support/tasks.js";

const HOSTILE =
  '-x \x1b[31m\x07\x9b\u202e \r::error::a\n::stop-commands::b ##[error]c "$(touch owned)" `|` <img src=x> [d](e)';
const PATH = `::error::-${HOSTILE}.ts`;

function expectText({ out }) {
  expect(out.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202e]|##\[/u);
  const commands = out.split("\n").filter((line) => /^\s*::/.test(line));
  for (const line of commands)
    expect(line).toMatch(/^::(error|warning) (file=[^,:]+,line=\d+,col=\d+,)?title=[a-z/-]+::/);
}

test("titles, paths, refs and messages stay text in every output and git call", () => {
  const { repo } = withRemote([task(1, { title: HOSTILE, files_modified: [PATH] })]);
  const ledger = "::warning::-l,edger\x1b.json";
  repo.git("mv", "--", "./task.json", `./${ledger}`);
  repo.ledger = ledger;
  repo.write("dtask-lint.yaml", `ledger: ${JSON.stringify(ledger)}`).commit("[Plan] Move");
  repo.edit(1, { status: "Done" }).git("add", "-A");
  repo.write(PATH, "x");
  const header = "[Task#1] Other - completed";

  const leftBehind = repo.tryGit(["commit", "-m", header, "-m", "Evidence: L3 (ran it)"]);
  expect(leftBehind.out).toContain("commit/left-behind");
  const untagged = repo.tryCommit(`::error::${HOSTILE}`);
  expect(untagged.out).toContain("This message passes");
  repo.commit(`${header}\n\nEvidence: L3 (ran it)`);
  expect(repo.check(["--last"]).warnings).toEqual(["message/title"]);
  repo
    .setTasks([...repo.tasks(), task(2, { status: HOSTILE })])
    .force(`Revert "--all ${HOSTILE.replaceAll("\n", " ")}"`);
  repo.git("update-ref", "refs/heads/--upload-pack=$(touch`owned`)", "HEAD");

  const summary = { env: { GITHUB_STEP_SUMMARY: `${repo.root}/.git/summary.md` } };
  const reports = ["text", "json", "github", "gitlab", "sarif"].map((format) =>
    repo.cli(["--format", format], summary),
  );
  const pushed = repo.tryGit(["push", "--all", "origin"]);
  const ranged = repo.cli(["--from", "origin/main", "--to", "--upload-pack=$(touch`owned`)"]);
  for (const result of [leftBehind, untagged, ...reports, pushed, ranged]) {
    expect(result.code, result.out).toBe(1);
    expectText(result);
  }
  expect(JSON.parse(reports[1].stdout).findings.map(({ file }) => file)).toContain(ledger);
  expect(repo.read(".git/summary.md").replaceAll("\n", "")).not.toMatch(/\p{Cc}|<img|\]\(/u);
  expect(repo.has("owned")).toBe(false);
});
