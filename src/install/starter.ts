import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { CannotCheck } from "../base/errors.js";
import { CONFIG_FILE } from "../config/config.js";
import { inline } from "../document/edit.js";
import { syntaxOf } from "../document/parse.js";
import { contextFor } from "../facts/context.js";
import { readCommitVersion, readVersion, withUntrackedLedgers } from "../facts/version.js";
import { USUAL_PATHS } from "../formats/dtask/find.js";
import { checkPlans } from "../formats/index.js";
import { findCommit } from "../git/commits.js";
import { isIgnored } from "../git/repository.js";
import { DiskSnapshot } from "../snapshot/disk.js";
import { folderOf, pathIn } from "../snapshot/snapshot.js";
import { editFile, type Setup } from "./setup.js";

const EXAMPLE = {
  id: 1,
  title: "Describe the first task",
  description: "An example. Rewrite it, then set its status to InSpec to confirm it.",
  acceptance: ["Given a state When I act Then I see a result"],
  steps: ["Say what to do first"],
  category: "functional",
  status: "InDraft",
  blocked_by: [],
};

const CONFIG = `# Settings for dtask-lint. "dtask-lint explain" lists the rules.

# What happens to a commit that names no task, such as "chore: update the readme":
#   reject      it is refused (merges, reverts, releases and [Plan] commits still pass)
#   allow       it passes
#   commitlint  your own commitlint config judges it
untagged: reject
`;

function exampleLedger(path: string): string {
  const fields = (sign: string) => Object.entries(EXAMPLE).map(([key, value]) => key + sign + inline(value));
  if (syntaxOf(path) === "toml") return `[[tasks]]\n${fields(" = ").join("\n")}\n`;
  if (syntaxOf(path) === "yaml") return `tasks:\n  - ${fields(": ").join("\n    ")}\n`;
  const members = Object.entries(EXAMPLE).map(([key, value]) => `      "${key}": ${inline(value)}`);
  return `{\n  "tasks": [\n    {\n${members.join(",\n")}\n    }\n  ]\n}\n`;
}

/** The ledger's path, after creating one where there is neither a ledger nor a plan. */
export async function ensureLedger(setup: Setup): Promise<string | undefined> {
  const { root, repository } = setup;
  const disk = new DiskSnapshot(root);
  const context = await contextFor(repository, disk);
  const state = await readVersion(context, disk);
  if (state.ledgers[0]) return state.ledgers[0].path;
  // It may be left out of a sparse checkout, or lie untracked in the main one.
  const head = await findCommit(repository, "HEAD");
  const committed = head && (await readCommitVersion(context, head.id)).ledgers[0];
  const elsewhere = committed ?? (await withUntrackedLedgers(context, state)).ledgers[0];
  if (elsewhere) return elsewhere.path;

  const { config } = context;
  const plans = await checkPlans({ config, after: disk, earlier: [], paths: undefined });
  if (plans.isInUse && config.ledger === undefined) return undefined;
  const candidates = config.ledger ?? USUAL_PATHS.filter((path) => syntaxOf(path) === "json");
  const path = candidates.find((each) => !existsSync(join(root, each)));
  if (path === undefined)
    throw new CannotCheck("there is no free place for a ledger", `Name a new file as "ledger:" in ${CONFIG_FILE}.`);
  await editFile(setup, path, (text) => text || exampleLedger(path));
  return path;
}

export async function ensureConfig(setup: Setup, ledger: string | undefined): Promise<void> {
  const { root, repository } = setup;
  if (existsSync(join(root, CONFIG_FILE))) return;
  let text = CONFIG;
  if (ledger !== undefined) {
    if (isIgnored(repository, ledger))
      text += `\n# Git ignores the ledger. Naming it keeps the message rules on where it is absent, as in CI.\nledger: ${ledger}\n`;
    const workLog = pathIn(folderOf(ledger), "recording");
    if (statSync(join(root, workLog), { throwIfNoEntry: false })?.isDirectory())
      text += `\n# Cleared blockers are noted in this folder's newest .md file.\nworkLog: ${workLog}\n`;
  }
  await editFile(setup, CONFIG_FILE, () => text);
}
