import { cpSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { afterAll, beforeAll } from "vitest";
import { succeed } from "../install/support.js";
import { PROJECT } from "../support/hooks.js";
import { Repo } from "../support/repo.js";

/** Package managers need the developer's way to the registry, but not what `npm run` says of this project. */
export const ONLINE = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => /proxy|cert|registry/i.test(name))),
  HOME: homedir(),
  PATH: [join(PROJECT, "tests/outside/node_modules/.bin"), process.env.PATH].join(delimiter),
  npm_config_audit: "false",
  npm_config_fund: "false",
  npm_config_prefer_offline: "true",
};

/** This project as a fresh clone has it, with the uncommitted changes, for the tests of one file. */
export function freshSource() {
  const source = new Repo("");
  beforeAll(() => {
    source.root = mkdtempSync(join(tmpdir(), "dtask-lint-source-"));
    const listing = new Repo(PROJECT).git("ls-files", "-z", "--cached", "--others", "--exclude-standard");
    for (const path of listing.split("\0").filter((path) => path && existsSync(join(PROJECT, path))))
      cpSync(join(PROJECT, path), join(source.root, path));
    succeed(source.tryGit(["init", "--quiet", "--template="]));
    source.force("Source");
  });
  afterAll(() => rmSync(source.root, { recursive: true, force: true }));
  return source;
}
