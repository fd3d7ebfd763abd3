import { relative, resolve } from "node:path";
import { PathSet } from "../base/path-set.js";
import { folderOf, foldersAbove } from "../base/paths.js";
import { numbered, shellWord } from "../base/text.js";
import { CONFIG_FILE, type Config } from "../config/config.js";
import { everHadConfig } from "../facts/exemptions.js";
import { findCommit } from "../git/commits.js";
import { isIgnored } from "../git/repository.js";
import { hasErrors, type Report } from "../judge/report.js";
import { pathFromRoot } from "../snapshot/disk.js";
import { hasFile } from "./files.js";
import { declaredVersion, packagePath } from "./project/package-json.js";
import { packageManagerOf } from "./project/package-manager.js";
import type { Setup } from "./setup.js";

async function commitStep(setup: Setup, ledgers: readonly string[], { untagged, chores }: Config): Promise<string> {
  const { root, repository, toCommit } = setup;
  const head = await findCommit(repository, "HEAD");
  const isFirst = !head || !everHadConfig(repository, [head.id]);
  // Installing dtask-lint changed the lock file.
  const lock =
    isFirst && toCommit.has(packagePath(setup)) ? packageManagerOf(root, setup.packageFolder).lock : undefined;
  const paths = [
    ...new Set([...(isFirst ? [CONFIG_FILE, ...ledgers] : []), ...toCommit, ...(lock ? [lock] : [])]),
  ].filter((path) => hasFile(root, path) && !isIgnored(repository, path));
  if (paths.length === 0) return "";
  const outermost = paths.filter((path) => !foldersAbove(folderOf(path)).some((folder) => paths.includes(folder)));
  const words = outermost.map((path) =>
    shellWord(relative(".", resolve(root, path)).replaceAll("\\", "/").replace(/^-/, "./-")),
  );
  const isChore = paths.every((path) => PathSet.of(chores).covers(path));
  if (!isFirst && !isChore && untagged === "reject") return `Commit these files as part of a task: ${words.join(" ")}`;
  const subject = isFirst ? "set up dtask-lint" : "update dtask-lint";
  // Where the team's own headers count, they are most often conventional ones.
  const header = untagged === "reject" ? subject.replace(/^./, (letter) => letter.toUpperCase()) : `chore: ${subject}`;
  return `Commit these files:\n  git add ${words.join(" ")}\n  git commit -m "${header}"`;
}

const EXEC = { npm: "npx", pnpm: "pnpm exec", yarn: "yarn", bun: "bun run" };

/** How the user starts the program: a project's own install is not on the PATH. */
function commandOf(setup: Setup): string {
  const isLocal = declaredVersion(setup) !== undefined && pathFromRoot(setup.root, setup.program) !== undefined;
  return isLocal ? `${EXEC[packageManagerOf(setup.root, setup.packageFolder).name]} dtask-lint` : "dtask-lint";
}

function finishStep(command: string, { untagged, verify, preset }: Config): string {
  const evidence = (before: string) => (verify === undefined ? ` ${before}L1 (what you ran and saw)"` : "");
  const withDone = `Finish it, and commit it with the work:\n  ${command} done <id> --all${evidence('--evidence "')}`;
  const how = {
    reject: withDone,
    commitlint: `${withDone}\nOr set it to Done and commit as usual. The hook adds "Task: <id> completed".`,
    // A hook of the team's own may refuse the header that `done` writes.
    allow: `Finish it by setting it to Done, and commit as usual. The hook adds "Task: <id> completed":
  git commit -m "feat: your own header"${evidence('-m "Evidence: ')}`,
  }[untagged];
  if (preset === "report") return `${how}\nUnder "preset: report" nothing is refused: every finding is a warning.`;
  if (untagged !== "reject") return how;
  return `${how}\nA commit of code that names no task is refused, unless "untagged:" in ${CONFIG_FILE} says otherwise.`;
}

/** What a user does after init. */
export async function nextSteps(
  setup: Setup,
  ledgers: readonly string[],
  config: Config,
  report: Report,
): Promise<string> {
  const command = commandOf(setup);
  const hasExample = setup.changes.some(([verb, path]) => verb === "created" && path === ledgers[0]);
  const steps = [
    hasErrors(report) &&
      `Mend the errors above; ${command} --fix mends the plain ones. Faults that are committed already\n` +
        "block no commit, but for broken syntax, duplicate ids and cycles.",
    await commitStep(setup, ledgers, config),
    hasExample &&
      `Write your first task over the example in ${ledgers[0]}. Agree to it, and commit that:\n  ${command} confirm 1`,
    ledgers.length > 0 ? `Start the next task:\n  ${command} next --start` : `See what to work on: ${command} next`,
    ledgers.length > 0 && finishStep(command, config),
  ].flatMap((step) => step || []);
  return ["Next:", ...numbered(steps).map((step) => step.replaceAll("\n", "\n     "))].join("\n  ");
}
