import { archiveFolder } from "../formats/dtask/find.js";
import { RUNNER } from "./runner.js";

export const DRIVER_NAME = "dtask-lint";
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
