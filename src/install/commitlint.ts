import { CannotCheck } from "../base/errors.js";
import type { Problem } from "../base/rule.js";
import type { Config } from "../config/config.js";
import { findCommitlint } from "../facts/commitlint.js";
import { commitlintHookProblems, restoreCommitlint, switchCommitlintOff } from "./commitlint-hooks.js";
import { hasFile, namesIn, readText } from "./files.js";
import type { Manager } from "./hooks/manager.js";
import { readPackage } from "./project/package-json.js";
import type { Setup } from "./setup.js";

const CONFIG_NAME = /^(?:\.commitlintrc(?:\.(?:json|ya?ml|[cm]?[jt]s))?|commitlint\.config\.[cm]?[jt]s)$/;

const configFile = (root: string) => namesIn(root).find((name) => CONFIG_NAME.test(name));

/** A config that takes its rules from us accepts our headers. */
const hasOurRules = (root: string) => readText(root, configFile(root) ?? ".")?.includes("dtask-lint/commitlint");

/** What a new config should do with commits that name no task. */
export function untaggedFor(setup: Setup, manager: Manager, hasLedger: boolean): Config["untagged"] {
  const { root } = setup;
  if (!hasLedger) return "allow";
  if (hasOurRules(root)) return "reject";
  const hasConfig = configFile(root) !== undefined || readPackage(root, "package.json").commitlint !== undefined;
  if (hasConfig && !hasFile(root, ".pnp.cjs")) return "commitlint";
  // We cannot run commitlint with a config that lies elsewhere, or under Plug'n'Play, so its own hook goes on doing that.
  return hasConfig || commitlintHookProblems(setup, manager).length > 0 ? "allow" : "reject";
}

/** Whether our hook judges headers, so that commitlint's must not. In a trial, commitlint's goes on refusing. */
function judgesHeaders({ root }: Setup, { untagged, preset }: Config, hasLedger: boolean): boolean {
  return hasLedger && untagged !== "allow" && preset !== "report" && !hasOurRules(root);
}

export function commitlintProblems(setup: Setup, manager: Manager, config: Config, hasLedger: boolean): Problem[] {
  const problems = judgesHeaders(setup, config, hasLedger) ? commitlintHookProblems(setup, manager) : [];
  try {
    if (hasLedger && config.untagged === "commitlint") findCommitlint(setup.repository);
  } catch (error) {
    if (!(error instanceof CannotCheck)) throw error;
    problems.push({ message: error.message, fix: error.fix });
  }
  return problems;
}

/** Switches commitlint's own hook off or on, as the config needs it, and says what is left to do. */
export async function updateCommitlintHook(
  setup: Setup,
  manager: Manager,
  config: Config,
  hasLedger: boolean,
): Promise<void> {
  await (judgesHeaders(setup, config, hasLedger) ? switchCommitlintOff : restoreCommitlint)(setup, manager);
  for (const { message, fix = "" } of commitlintProblems(setup, manager, config, hasLedger))
    setup.advice.push(`${message}.\n${fix}`);
}
