import { existsSync } from "node:fs";
import { relative, resolve } from "node:path";
import { shellWord } from "../base/text.js";
import { CONFIG_FILE } from "../config/config.js";
import { everHadConfig } from "../facts/exemptions.js";
import { findCommit } from "../git/commits.js";
import { isIgnored } from "../git/repository.js";
import { hasErrors, type Report } from "../judge/report.js";
import { pathIn } from "../snapshot/snapshot.js";
import { packagePath } from "./package-json.js";
import type { Setup } from "./setup.js";

const LOCK_FILES = ["package-lock.json", "pnpm-lock.yaml", "yarn.lock"];

async function commitStep(setup: Setup, { list }: Report): Promise<string> {
  const ledger = list?.format.traits.includes("method") ? list : undefined;
  const { root, repository, touched } = setup;
  const head = await findCommit(repository, "HEAD");
  const isFirst = !head || !everHadConfig(repository, [head.id]);
  if (!isFirst && touched.size === 0) return "";
  if (!isFirst) return `Commit the changed files${ledger ? ', as part of a task: "[Task#N] title - checkpoint"' : ""}.`;
  // Installing dtask-lint changed the lock file, and a later commit of it would need a task.
  const locks = touched.has(packagePath(setup))
    ? LOCK_FILES.map((name) => pathIn(setup.packageFolder ?? "", name))
    : [];
  const words = [...new Set([CONFIG_FILE, ...(ledger ? [ledger.path] : []), ...touched, ...locks])]
    .filter((path) => existsSync(resolve(root, path)) && !isIgnored(repository, path))
    .map((path) => shellWord(relative(".", resolve(root, path)).replaceAll("\\", "/").replace(/^-/, "./-")));
  return `Commit the set-up. The commit that adds the config may have any message:
  git add ${words.join(" ")}
  git commit -m "Set up dtask-lint"`;
}

/** What a user does after init. */
export async function nextSteps(setup: Setup, report: Report): Promise<string> {
  const steps = [
    hasErrors(report) &&
      "Mend the errors above; dtask-lint --fix mends the plain ones. Faults that are committed already\n" +
        "block no commit, but for broken syntax, duplicate ids and cycles.",
    await commitStep(setup, report),
    "See what to work on: dtask-lint next",
    report.list?.format.traits.includes("method") &&
      `Finish a task by setting it to Done and committing that with the work:
  git commit -m "[Task#N] title - completed" -m "Evidence: L3 (npm test)"
Commits that name no task are refused, unless "untagged:" in ${CONFIG_FILE} says otherwise.`,
  ].filter((step) => typeof step === "string" && step !== "");
  return ["Next:", ...steps.map((step, index) => `  ${index + 1}. ${String(step).replaceAll("\n", "\n     ")}`)].join(
    "\n",
  );
}
