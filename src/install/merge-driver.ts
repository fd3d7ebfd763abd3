import type { Problem } from "../base/rule.js";
import { archiveFolder } from "../formats/dtask/find.js";
import { mergeDriverOf, readSetting, writeSetting } from "../git/survey.js";
import { hasFile } from "./files.js";
import { INIT } from "./hooks/hook-problems.js";
import { ownFolder, RUNNER } from "./hooks/runner.js";
import type { Setup } from "./setup.js";

const DRIVER_NAME = "dtask-lint";
export const DRIVER_KEY = `merge.${DRIVER_NAME}.driver`;

// A driver that fails leaves "ours" without markers, so git's own merge steps in. Node's crashes exit 1 too, unmarked.
export const DRIVER_LINE =
  `${RUNNER} hook merge %O %A %B %L %P; case $? in 0) exit 0;; 1) grep -q '^<<<' %A && exit 1;; esac; ` +
  "git merge-file --marker-size=%L -L ours -L base -L theirs %A %O %B";

/** A line of .gitattributes for a path from the root. Only `glob` is read as a pattern. */
export function attributeLine(path: string, glob: string, attributes: string): string {
  const pattern = `/${path.replace(/[\\*?[]/g, "\\$&")}${glob}`;
  return `${/[\s"]/.test(pattern) ? JSON.stringify(pattern) : pattern} ${attributes}\n`;
}

export function driverAttributes(ledger: string): string {
  const attribute = `merge=${DRIVER_NAME}`;
  return attributeLine(ledger, "", attribute) + attributeLine(archiveFolder(ledger), "/task_archive_*", attribute);
}

export async function addDriver({ root, changes }: Setup): Promise<void> {
  if ((await readSetting(root, DRIVER_KEY))?.value === DRIVER_LINE) return;
  await writeSetting(root, DRIVER_KEY, DRIVER_LINE);
  changes.push(["added", "the merge driver, in git's settings"]);
}

export async function removeDriver({ root, changes }: Setup): Promise<void> {
  if (!(await readSetting(root, DRIVER_KEY))) return;
  await writeSetting(root, DRIVER_KEY, undefined);
  changes.push(["removed", "the merge driver, from git's settings"]);
}

export async function driverProblems({ root, repository }: Setup, ledgers: readonly string[]): Promise<Problem[]> {
  const isSet = (await readSetting(root, DRIVER_KEY)) && hasFile(ownFolder(repository.commonDir), "dtask-lint");
  const drivers = await Promise.all(ledgers.map((path) => isSet && mergeDriverOf(root, path)));
  return ledgers
    .filter((_, index) => drivers[index] !== DRIVER_NAME)
    .map((path) => ({ message: `the merge driver is not set up for ${path}`, fix: INIT }));
}
