// What a released version stored must work with this one, before `init` is run again and after. See record.mjs.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { linkPackage, succeed } from "../install/support.js";
import { CLI, PROJECT } from "../support/hooks.js";
import { createRepo, expectRefused } from "../support/repo.js";

const FINISH_TWO = "[Task#2] Two - completed\n\nEvidence: L3 (npm test)";

function restore(name) {
  const recording = JSON.parse(readFileSync(new URL(`0.1.0/${name}.json`, import.meta.url), "utf8"));
  const { ledger, history, staged, files, executable } = recording;
  const repo = createRepo({ hooks: false, ledger }).write(".git/info/exclude", "node_modules\n");
  succeed(repo.tryGit(["fast-import", "--quiet"], { input: history }));
  repo.git("reset", "--quiet", "--hard");
  for (const [path, text] of Object.entries(staged)) repo.write(path, text).git("add", path);
  for (const [path, text] of Object.entries(files)) {
    const mode = executable.includes(path) ? 0o755 : path.includes("/cache/") ? 0o600 : undefined;
    repo.write(path, text.replace("<program>", CLI), mode);
  }
  // The version from before the clear was staged once, so git has it.
  repo.git("hash-object", "-w", ledger);
  if (repo.has(".husky")) {
    linkPackage(repo);
    succeed(repo.run(process.execPath, [join(PROJECT, "node_modules/husky/bin.js")]));
  }
  return { repo, ...recording };
}

test.each(["json-plain-hooks", "yaml-husky", "toml-plain-hooks"])("0.1.0's %s", (name) => {
  const { repo, ledger, answers } = restore(name);
  expect(repo.check().findings).toEqual([]);
  expect(repo.check(["--all"]).errors).toEqual([]);
  for (const [command, answer] of Object.entries(answers))
    expect(JSON.parse(repo.cli([command, "--format", "json"]).stdout)).toMatchObject(answer);
  expect(repo.status()).toBe("");

  // Through the old hook scripts. The log line shows that the config is read and the blocker cleared.
  expectRefused(repo.write("work-2", "2\n").tryCommit(FINISH_TWO), "message/status");
  repo.write(ledger, repo.read(ledger).replace("InReview", "Done")).commit(FINISH_TWO);
  expect(repo.read("log.md")).toBe("Task#3 阻塞解除：Task#2 已完成\n");
  expect(repo.status()).toBe("");
  repo.git("init", "--quiet", "--bare", "--template=", ".git/origin");
  repo.git("push", "--quiet", ".git/origin", "main");

  // The old archive takes more tasks, and its ids stay taken.
  succeed(repo.cli(["archive"]));
  repo.commit("[Plan] Archive");
  succeed(repo.cli(["init"]));
  succeed(repo.cli(["doctor"]));
  repo.commit("Update the hooks", "--allow-empty");
  expect(repo.check(["--all"]).errors).toEqual([]);
});

test.each([
  ["clear-of-abandoned-commit", FINISH_TWO],
  ["clear-before-post-commit", "[Task#2] Two - follow-up"],
])("0.1.0's left-over %s is finished by the next commit", (name, message) => {
  const { repo } = restore(name);
  expect(repo.has(".git/dtask-lint/clear")).toBe(true);
  repo.edit(4, { note: "not staged" }).git("commit", "--allow-empty", "-m", message);
  for (const tasks of [repo.tasks("HEAD"), repo.tasks()])
    expect(tasks.map(({ blocked_by }) => blocked_by ?? [])).toEqual([[], [], [3]]);
  expect([repo.tasks("HEAD")[2].note, repo.tasks()[2].note]).toEqual([undefined, "not staged"]);
  expect(repo.read("log.md")).toBe("Task#3 阻塞解除：Task#2 已完成\n");
  expect(repo.status()).toBe(" M task.json");
  expect(repo.has(".git/dtask-lint/clear")).toBe(false);
});
