// A copy of the program inside the repository, for a project that has no way to install it.
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { CannotCheck } from "../../base/errors.js";
import { writablePath } from "../../edit/write.js";
import { pathFromRoot } from "../../snapshot/disk.js";
import { hasFile, namesIn, writeScript } from "../files.js";
import { expectCheckedOut, type Setup } from "../setup.js";

export const COPY = ".dtask-lint";

/** The packages are laid out as an install, so that the program finds its parts and formatters pass over them. */
function filesToCopy(program: string): Map<string, string | Buffer> {
  const files = new Map<string, string | Buffer>([
    ["cli.cjs", '// prettier-ignore\nrequire("./node_modules/dtask-lint/dist/cli.cjs");\n'],
    [".gitattributes", "* binary linguist-vendored\n"],
    [".gitignore", "# All of this folder is committed, whatever the project ignores.\n!*\n"],
  ]);
  const take = (from: string, to: string, names: RegExp) => {
    for (const name of namesIn(from).filter((each) => names.test(each)))
      files.set(`node_modules/${to}/${name}`, readFileSync(join(from, name)));
  };
  const own = join(program, "../..");
  take(own, "dtask-lint", /^LICENSE$/);
  take(join(own, "dist"), "dtask-lint/dist", /\.(?:cjs|txt)$/);
  take(join(own, "hooks"), "dtask-lint/hooks", /./);
  take(dirname(createRequire(program).resolve("husky")), "husky", /^(?:index\.js|husky|package\.json|LICENSE)$/);
  return files;
}

export function addCopy(setup: Setup): void {
  const folder = writablePath(setup.root, COPY);
  if (!folder) throw new CannotCheck(`${COPY} leads outside the repository, so it is not written`);
  expectCheckedOut(setup, `${COPY}/cli.cjs`);
  const files = filesToCopy(setup.program);
  const written = [...files].map(([name, content]) => writeScript(join(folder, name), content, 0o644));
  if (!written.includes(true)) return;
  // What another version left.
  for (const name of readdirSync(folder, { recursive: true, encoding: "utf8" })) {
    const path = join(folder, name);
    if (/\.(?:cjs|txt)$|LICENSE$/.test(name) && !files.has(pathFromRoot(folder, path) ?? "")) rmSync(path);
  }
  setup.changes.push(["copied", `this program to ${COPY}/, as CI has no other way to get it`]);
  setup.toCommit.add(COPY);
}

export function removeCopy(setup: Setup): void {
  if (!hasFile(setup.root, `${COPY}/cli.cjs`)) return;
  rmSync(join(setup.root, COPY), { recursive: true });
  setup.changes.push(["removed", `${COPY}/`]);
}
