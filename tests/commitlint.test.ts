import { mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { PROJECT } from "./support/hooks.js";
import { createRepo, expectRefused, Repo, rulesIn, scratch } from "./support/repo.js";
import { checkpoint, completed, task } from "./support/tasks.js";

const COMMITLINT = join(PROJECT, "node_modules/@commitlint/cli/cli.js");

describe("this repository's commitlint.config.ts, under the real commitlint", () => {
  const lint = (input, folder = new Repo(scratch())) =>
    folder.run(process.execPath, [COMMITLINT, "--config", join(PROJECT, "commitlint.config.ts")], { input });

  test.each([completed(4, "Follows Task#3.\nEvidence: L3 (npm test)"), "[Plan] Reorder"])("passes %j", (message) => {
    expect(lint(message)).toMatchObject({ code: 0, out: "" });
  });

  test.each([
    ["Add a form", "message/header"],
    ["[Task#3,4] Two - checkpoint", "message/one-task"],
    [`${checkpoint(1)}\n\nStatus: Done`, "message/status"],
    [completed(1, "Evidence: L3 (ran it)\nAcceptance: [ ] GWT-1"), "message/acceptance"],
    [
      completed(1, `# Evidence: L3 (ran it)\n# ${"-".repeat(24)} >8 ${"-".repeat(24)}\nEvidence: L3 (ran it)`),
      "message/evidence",
    ],
  ])("refuses %j", (message, rule) => {
    const { code, out } = lint(message);
    expect([code, out.match(/\[message\/[a-z-]+\]/g)]).toEqual([1, [`[${rule}]`]]);
  });

  test("obeys dtask-lint.yaml", () => {
    expect(lint("chore: tidy", new Repo(scratch()).write("dtask-lint.yaml", "untagged: allow")).code).toBe(0);
  });
});

describe("untagged: commitlint", () => {
  function project(commitlintConfig, installs = true) {
    const files = { ".gitignore": "node_modules", "commitlint.config.mjs": commitlintConfig };
    const repo = createRepo({ tasks: [task(1)], config: "untagged: commitlint", files });
    mkdirSync(join(repo.root, "node_modules/@commitlint"), { recursive: true });
    symlinkSync(PROJECT, join(repo.root, "node_modules/dtask-lint"));
    for (const name of installs ? readdirSync(join(PROJECT, "node_modules/@commitlint")) : []) {
      symlinkSync(join(PROJECT, "node_modules/@commitlint", name), join(repo.root, "node_modules/@commitlint", name));
    }
    return repo;
  }
  const CONVENTIONAL =
    'import dtask from "dtask-lint/commitlint";\nexport default { ...dtask, extends: ["@commitlint/config-conventional"] };';

  test("keeps chore: beside [Task#N], at commit time and in a range", () => {
    const repo = project(CONVENTIONAL);
    repo.write("a.ts", "1").commit("feat(api)!: drop the old endpoint");
    repo.write("a.ts", "2").commit(checkpoint(1));
    expect(rulesIn(repo.write("a.ts", "3").commit("chore: tidy\nno blank line"), "warning")).toEqual([
      "message/header",
    ]);
    const refused = repo.write("a.ts", "4").tryCommit("wip: things");
    expectRefused(refused, "message/header");
    expect(refused.out).toContain("[type-enum]");
    expect(repo.tryCommit("Merge branch 'x'").code).toBe(1);
    repo.force("wip: things");
    expect(repo.check(["--all"]).errors).toEqual(["message/header"]);
  });

  test("says what to install or write, and only when it needs it", () => {
    const repo = project("export default {};", false);
    repo.write("a.ts", "1").commit(checkpoint(1));
    expect(repo.write("a.ts", "2").tryCommit("chore: tidy").stderr).toContain(
      "npm install --save-dev @commitlint/core",
    );
    expect(project("export default {};").write("a.ts", "2").tryCommit("chore: tidy").stderr).toContain(
      "finds no rules",
    );
  });
});
