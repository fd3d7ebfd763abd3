// Gives the tests a home folder and a PATH of their own, so that nothing else on the machine can change a result.
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";

const PROGRAMS =
  `git git-upload-pack git-receive-pack npm npx sh bash env ps kill pkill pgrep sleep true false test printf echo yes seq
  cat head tail sed awk grep tr cut sort wc tee cmp diff expr xargs find ls pwd dirname basename readlink uname date id
  cp mv rm ln mkdir rmdir touch chmod mktemp mkfifo tar gzip dd script make`.split(/\s+/);

const folders = (process.env.PATH ?? "").split(delimiter);

function linkPrograms(bin) {
  mkdirSync(bin);
  symlinkSync(process.execPath, join(bin, "node"));
  for (const name of PROGRAMS) {
    const program = folders.map((folder) => join(folder, name)).find(existsSync);
    if (program) symlinkSync(program, join(bin, name));
  }
  return bin;
}

/** A Windows program finds its libraries beside itself, so it cannot be linked to. */
function foldersWithoutDtaskLint() {
  return folders.filter((folder) => !existsSync(join(folder, "dtask-lint"))).join(delimiter);
}

/** vitest's global set-up. Its workers inherit the two variables. */
export function setup() {
  const home = realpathSync.native(mkdtempSync(join(tmpdir(), "dtask-lint-home-")));
  process.env.TEST_HOME = home;
  process.env.TEST_PATH = process.platform === "win32" ? foldersWithoutDtaskLint() : linkPrograms(join(home, "bin"));
  return () => rmSync(home, { recursive: true, force: true });
}
