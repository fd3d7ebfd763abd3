import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { Repo, scratch } from "../support/repo.js";
import {
  addRemote,
  expectGated,
  expectReversible,
  filesOf,
  linkAt,
  PACKAGE,
  project,
  setUp,
  succeed,
} from "./support.js";

const HOOK = ".git/hooks/commit-msg";
const NOTE = `echo "\${0##*/} \${1##*/}" >.git/ran`;
const script = (text) => (repo) => repo.write(HOOK, text, 0o755);

const HOOKS = {
  "ends in exit 0": script(`#!/bin/sh\n${NOTE}\nexit 0\n`),
  "ends in exec, under set -eu": script(`#!/bin/sh -eu\n${NOTE}\nexec true`),
  "has no first line for the system": script(`${NOTE}\n`),
  "is a bash script": script(`#!/usr/bin/env bash\nset -euo pipefail\n[[ -n $1 ]] && ${NOTE}\n`),
  "has CRLF": script(`#!/bin/sh\r\n${NOTE}\r\n`),
  "is a Node script that loads its neighbour": (repo) => {
    repo.write(".git/hooks/name.js", "module.exports = require('path').basename;");
    const note =
      'require("fs").writeFileSync(".git/ran", process.argv.slice(1).map((path) => name(path)).join(" ") + "\\n");';
    script(`#!/usr/bin/env node\nconst name = require("./name.js");\n${note}\n`)(repo);
  },
  "is a relative link to a tracked script": (repo) => {
    repo.write("tools/hook", `#!/bin/sh\n${NOTE}\n`, 0o755).force("[Plan] Tools");
    linkAt(repo, HOOK, "../../tools/hook");
  },
  "is a link to another hook": (repo) => {
    repo.write(".git/hooks/pre-commit", `#!/bin/sh\n${NOTE}\n`, 0o755);
    linkAt(repo, HOOK, "pre-commit");
  },
  "is a link to outside": (repo) => {
    linkAt(repo, HOOK, join(new Repo(scratch()).write("hook", `#!/bin/sh\n${NOTE}\n`, 0o555).root, "hook"));
  },
};

test.each(Object.keys(HOOKS))("a hook that %s still runs, and is restored", (kind) => {
  const repo = project();
  HOOKS[kind](repo);
  expectReversible(repo);
  setUp(repo);
  repo.remove(".git/ran");
  expectGated(repo);
  expect(repo.read(".git/ran")).toBe("commit-msg COMMIT_EDITMSG\n");
});

test("a hook that was switched off stays off, and one that refuses still does", () => {
  const repo = project().write(HOOK, "#!/bin/sh\nexit 1\n", 0o644).write(".git/hooks/pre-push", "#!/bin/bash", 0o755);
  repo.write(".git/hooks/pre-commit", "#!/usr/bin/env node\nprocess.exit(process.env.REFUSE ? 1 : 0)\n", 0o755);
  expectReversible(repo);
  setUp(repo);
  expectGated(repo);
  expect(repo.tryGit(["commit", "--amend", "--no-edit"], { env: { REFUSE: "1" } }).code).toBe(1);
});

test("a hook of one unfinished line is restored", () => {
  expectReversible(project().write(HOOK, "#!/bin/bash", 0o755).write(".gitattributes", "* text=auto"));
});

test("husky does not switch plain hooks off", () => {
  const repo = project({ "package.json": PACKAGE }).write(".git/hooks/post-merge", "#!/bin/sh\n", 0o755);
  setUp(repo);
  expect(repo.tryGit(["config", "core.hooksPath"]).stdout).toBe("");
  expectGated(repo);
});

test("a tracked folder of hooks takes our lines", () => {
  const repo = project().write(".githooks/commit-msg", `#!/bin/sh\n${NOTE}\n`, 0o755);
  repo.git("config", "core.hooksPath", ".githooks");
  expectReversible(repo);
  setUp(repo);
  expectGated(repo);
  expect(repo.has(".git/ran")).toBe(true);
});

test("pre-push leaves all of its input to the commands below", () => {
  const repo = project().write(".git/hooks/pre-push", "#!/bin/sh\ncat >.git/input\n", 0o755);
  setUp(repo);
  addRemote(repo);
  const head = repo.git("rev-parse", "HEAD");
  const tags = Array.from({ length: 700 }, (_, index) => `refs/tags/$v\`${index}`).sort();
  succeed(repo.tryGit(["update-ref", "--stdin"], { input: tags.map((tag) => `create ${tag} ${head}\n`).join("") }));
  expect(succeed(repo.tryGit(["push", "-q", "origin", "--tags"])).out).toContain("no faults");
  expect(repo.read(".git/input")).toBe(tags.map((tag) => `${tag} ${head} ${tag} ${"0".repeat(40)}\n`).join(""));
  repo.git("push", "-q", "origin", "--tags");
  expect(repo.read(".git/input")).toBe("");
});

describe("where another tool owns the hooks", () => {
  test.each([
    ["lefthook.yml", "use_stdin: true"],
    [".pre-commit-config.yaml", "id: dtask-lint-commit-msg"],
  ])("%s stays as it is, and init prints the lines", (config, line) => {
    const repo = project({ [config]: "# theirs\n", "package.json": PACKAGE });
    expectReversible(repo);
    expect(setUp(repo).out).toContain(line);
    expect([repo.read(config), repo.has(".git/hooks"), repo.has(".husky")]).toEqual(["# theirs\n", false, false]);
    expect(repo.cli(["doctor"]).code).toBe(1);
  });

  test("a global core.hooksPath is not written to or overridden, and the printed lines work", () => {
    const [repo, home] = [project({ "package.json": PACKAGE }), new Repo(scratch())];
    home.write("config", "[core]\nhooksPath = ~/hooks\n").write("hooks/pre-commit", "#!/bin/sh\n", 0o755);
    const env = { HOME: home.root, GIT_CONFIG_GLOBAL: join(home.root, "config") };
    const before = filesOf(home.root);
    const lines = setUp(repo, [], { env }).out.match(/^dtask_lint_hook=.*\n.*\n/m)[0];
    expect(filesOf(home.root)).toEqual(before);
    expect(repo.tryGit(["config", "--local", "core.hooksPath"]).stdout).toBe("");
    expect(repo.cli(["doctor"], { env }).code).toBe(1);

    for (const name of ["pre-commit", "prepare-commit-msg", "commit-msg", "post-commit", "pre-push"])
      home.write(`hooks/${name}`, `#!/bin/sh\n${lines}`, 0o755);
    succeed(repo.cli(["doctor"], { env }));
    expectGated(repo, env);
    succeed(project().tryGit(["commit", "--allow-empty", "-m", "elsewhere"], { env }));
  });

  test("a hooks folder that is a link to outside is not written to", () => {
    const [repo, outside] = [project(), scratch()];
    linkAt(repo, ".git/hooks", outside);
    expect(setUp(repo).out).toContain("not this repository's own");
    succeed(repo.cli(["uninstall"]));
    expect(filesOf(outside)).toEqual({});
  });
});
