import { existsSync, readFileSync, rmSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { CannotCheck } from "../base/errors.js";
import { shellWord } from "../base/text.js";
import { writablePath } from "../edit/write.js";
import { isIgnored } from "../git/repository.js";
import { pathFromRoot } from "../snapshot/disk.js";
import { pathIn } from "../snapshot/snapshot.js";
import { declaredVersion } from "./package-json.js";
import { namesIn, writeScript } from "./scripts.js";
import type { Setup } from "./setup.js";

/** The shell lines with which a pipeline gets the program and runs it. Neither asks a registry for it by name. */
export interface CiProgram {
  install?: string;
  run: string;
}

export const COPY = ".dtask-lint";
export const FROM_COPY: CiProgram = { run: `node ${COPY}/cli.cjs` };

const INSTALLERS: Record<string, string | undefined> = {
  "package-lock.json": "npm ci --include=dev",
  "pnpm-lock.yaml": "corepack pnpm install --frozen-lockfile",
  "yarn.lock": undefined,
  "bun.lock": undefined,
  "bun.lockb": undefined,
};

/** Undefined when CI cannot count on installing it with the project's dependencies. */
export function fromDependencies(setup: Setup): CiProgram | undefined {
  const { root, packageFolder } = setup;
  const version = packageFolder === undefined ? undefined : declaredVersion(setup);
  if (packageFolder === undefined || version === undefined || version.startsWith("git+file:")) return undefined;
  const local = /^(?:file:|link:|(?=[./]))(.*)/.exec(version)?.[1];
  if (local !== undefined) {
    const path = pathFromRoot(root, resolve(root, packageFolder, local));
    if (path === undefined || isIgnored(setup.repository, path)) return undefined;
  }

  // In a workspace, the lock file and the installed packages may be at the root.
  const nearest = (name: string) => [packageFolder, ""].find((folder) => existsSync(join(root, folder, name)));
  const lock = Object.keys(INSTALLERS).find((name) => nearest(name) !== undefined);
  const command = lock === undefined ? "npm install --include=dev" : INSTALLERS[lock];
  if (command === undefined) return undefined;
  const folder = (lock && nearest(lock)) ?? packageFolder;
  const program = "node_modules/dtask-lint/dist/cli.cjs";
  return {
    install: folder === "" ? command : `(cd ${shellWord(`./${folder}`)} && ${command})`,
    run: `node ${shellWord(`./${pathIn(nearest(program) ?? packageFolder, program)}`)}`,
  };
}

/** Puts the program itself into the repository. */
export function addCopy(setup: Setup): void {
  const folder = writablePath(setup.root, COPY);
  if (!folder) throw new CannotCheck(`${COPY} leads outside the repository, so it is not written`);
  const dist = dirname(setup.program);
  const files = namesIn(dist).filter((name) => /\.(?:cjs|txt)$/.test(name));
  const written = [
    ...files.map((name) => writeScript(join(folder, name), readFileSync(join(dist, name)), 0o644)),
    writeScript(join(folder, "LICENSE"), readFileSync(join(dist, "..", "LICENSE")), 0o644),
    writeScript(join(folder, ".gitattributes"), "* binary linguist-vendored\n", 0o644),
  ];
  if (!written.includes(true)) return;
  setup.changes.push(["copied", `this program to ${COPY}/, as CI has no other way to get it`]);
  setup.touched.add(COPY);
}

export function removeCopy(setup: Setup): void {
  if (!existsSync(join(setup.root, COPY, "cli.cjs"))) return;
  rmSync(join(setup.root, COPY), { recursive: true });
  setup.changes.push(["removed", `${COPY}/`]);
}
