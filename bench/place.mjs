// Where the benchmark works, and the environment that both sides get.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const PROJECT = fileURLToPath(new URL("..", import.meta.url));
export const WORK = mkdtempSync(join(tmpdir(), "dtask-lint-bench-"));
export const PEERS = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "dtask-lint-bench-peers");
export const DTASK = `node "${join(PROJECT, "dist/cli.cjs")}"`;

if (process.env.BENCH_KEEP) console.error(`The repositories stay in ${WORK}`);
else process.on("exit", () => rmSync(WORK, { recursive: true, force: true }));

// Without NODE_EXTRA_CA_CERTS, which triples Node's start, and without the user's git settings.
export const ENV = {
  PATH: process.env.PATH,
  HOME: WORK,
  GIT_CONFIG_GLOBAL: join(WORK, ".gitconfig"),
  LC_ALL: "C.UTF-8",
  GIT_CONFIG_NOSYSTEM: "1",
  // As git sets it for the hooks of a commit that opens no editor.
  GIT_EDITOR: ":",
  GIT_AUTHOR_NAME: "Bench",
  GIT_AUTHOR_EMAIL: "bench@example.com",
  GIT_COMMITTER_NAME: "Bench",
  GIT_COMMITTER_EMAIL: "bench@example.com",
};
writeFileSync(
  join(WORK, ".gitconfig"),
  "[gc]\nauto = 0\n[maintenance]\nauto = false\n[uploadpack]\nallowFilter = true\n[init]\ndefaultBranch = main\n",
);

export function sh(cwd, line) {
  return execFileSync("bash", ["-ec", line], { cwd, env: ENV, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 });
}

export function writeFiles(folder, files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}
