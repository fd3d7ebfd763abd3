import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { shellWord } from "../../base/text.js";

export const GIT_HOOKS = ["pre-commit", "prepare-commit-msg", "commit-msg", "post-commit", "pre-push"];
/** The script that every hook reads in, to find the program. */
export const FINDER = "dtask-lint.sh";
/** Where the finder names the folder of the package.json. */
export const PACKAGE_FOLDER = /(?<=^dtask_lint_package=).*/m;
export const SHEBANG = "#!/bin/sh\n";
/** The running script's folder, in sh. On Windows, lefthook names the script with backslashes. */
export const HERE = `\${0%[/\\\\]*}`;

/** What the shell lines depend on. */
export interface Origin {
  program: string;
  packageFolder: string | undefined;
}

export type Scripts = [path: string, lines: string][];

/** A file of the package's hooks/ folder. `finder` is where it finds the finder, as a shell word. */
export function hookLines({ program }: Origin, name: string, finder?: string): string {
  const lines = readFileSync(join(dirname(program), "..", "hooks", name), "utf8");
  return finder === undefined ? lines : lines.replaceAll(`"${HERE}/${FINDER}"`, () => finder);
}

export function finderLines(origin: Origin): string {
  const folder = shellWord(origin.packageFolder || ".");
  return hookLines(origin, FINDER).replace(PACKAGE_FOLDER, () => folder);
}

/** The finder, then each hook's lines. `finder` is as for hookLines. */
export function scriptsIn(origin: Origin, folder: string, names: readonly string[], finder?: string): Scripts {
  return [
    [`${folder}/${FINDER}`, finderLines(origin)],
    ...names.map((name): Scripts[0] => [`${folder}/${name}`, hookLines(origin, name, finder)]),
  ];
}
