import { readdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { PROJECT } from "../support/hooks.js";
import { Repo, scratch } from "../support/repo.js";
import { ONLINE } from "./fresh-source.js";

const MODULES = join(PROJECT, "tests/outside/node_modules");

/** The environment of a machine that has Bun, and Yarn 1 or with `isBerry` Yarn 4. Their caches are the test's own. */
export function withYarnAndBun({ isBerry }) {
  const home = new Repo(scratch());
  const start = (name, program) => home.write(`bin/${name}`, `#!/bin/sh\nexec ${program} "$@"\n`, 0o755);
  start("yarn", `node '${MODULES}/${isBerry ? "yarn-berry" : "yarn"}/bin/yarn.js'`);
  // Bun's own link is made by an install script, which is not run.
  start("bun", `'${MODULES}/@oven/${readdirSync(join(MODULES, "@oven"))[0]}/bin/bun'`);
  const registry = home.run("npm", ["config", "get", "registry"], { env: ONLINE }).stdout.trim();
  const yarn = isBerry
    ? { YARN_NPM_REGISTRY_SERVER: registry, YARN_GLOBAL_FOLDER: join(home.root, "yarn"), YARN_ENABLE_TELEMETRY: "0" }
    : { YARN_REGISTRY: registry, YARN_CACHE_FOLDER: join(home.root, "yarn"), YARN_DISABLE_SELF_UPDATE_CHECK: "true" };
  const bun = { NPM_CONFIG_REGISTRY: registry, BUN_INSTALL_CACHE_DIR: join(home.root, "bun"), DO_NOT_TRACK: "1" };
  return { ...ONLINE, ...yarn, ...bun, PATH: join(home.root, "bin") + delimiter + ONLINE.PATH };
}
