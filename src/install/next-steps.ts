import { existsSync } from "node:fs";
import { relative, resolve } from "node:path";
import { PathSet } from "../base/path-set.js";
import { shellWord } from "../base/text.js";
import { CONFIG_FILE, type Config } from "../config/config.js";
import { everHadConfig } from "../facts/exemptions.js";
import { findCommit } from "../git/commits.js";
import { isIgnored } from "../git/repository.js";
import { hasErrors, type Report } from "../judge/report.js";
import { packagePath } from "./package-json.js";
import { packageManagerOf } from "./package-manager.js";
import type { Setup } from "./setup.js";

async function commitStep(setup: Setup, ledgers: readonly string[], { untagged, chores }: Config): Promise<string> {
  const { root, repository, touched } = setup;
  const head = await findCommit(repository, "HEAD");
  const isFirst = !head || !everHadConfig(repository, [head.id]);
  // Installing dtask-lint changed the lock file.
  const lock =
    isFirst && touched.has(packagePath(setup)) ? packageManagerOf(root, setup.packageFolder ?? "").lock : undefined;
  const paths = [
    ...new Set([...(isFirst ? [CONFIG_FILE, ...ledgers] : []), ...touched, ...(lock ? [lock] : [])]),
  ].filter((path) => existsSync(resolve(root, path)) && !isIgnored(repository, path));
  if (paths.length === 0) return "";
  const words = paths.map((path) =>
    shellWord(relative(".", resolve(root, path)).replaceAll("\\", "/").replace(/^-/, "./-")),
  );
  const isChore = paths.every((path) => PathSet.of(chores).covers(path));
  if (!isFirst && !isChore && untagged === "reject") return `Commit these files as part of a task: ${words.join(" ")}`;
  const subject = isFirst ? "set up dtask-lint" : "update dtask-lint";
  // Where the team's own headers count, they are most often conventional ones.
  const header = untagged === "reject" ? subject.replace(/^./, (letter) => letter.toUpperCase()) : `chore: ${subject}`;
  return `Commit these files:\n  git add ${words.join(" ")}\n  git commit -m "${header}"`;
}

function finishStep({ untagged, verify, preset }: Config): string {
  const evidence = (before: string) => (verify === undefined ? ` ${before}L3 (what you ran)"` : "");
  const how =
    untagged === "reject"
      ? `Finish a task, and commit it with the work:\n  dtask-lint done <id> --all${evidence('--evidence "')}`
      : `Finish a task by setting it to Done, and commit as usual. The hook adds "Task: <id> completed":
  git commit -m "feat: your own header"${evidence('-m "Evidence: ')}`;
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
  const steps = [
    hasErrors(report) &&
      "Mend the errors above; dtask-lint --fix mends the plain ones. Faults that are committed already\n" +
        "block no commit, but for broken syntax, duplicate ids and cycles.",
    await commitStep(setup, ledgers, config),
    "See what to work on: dtask-lint next",
    ledgers.length > 0 && finishStep(config),
  ].filter((step) => typeof step === "string" && step !== "");
  return ["Next:", ...steps.map((step, index) => `  ${index + 1}. ${String(step).replaceAll("\n", "\n     ")}`)].join(
    "\n",
  );
}
