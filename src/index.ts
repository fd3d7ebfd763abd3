import { resolve } from "node:path";
import type { Result } from "./base/finding.js";
import { contextFor } from "./facts/context.js";
import { listProblems } from "./judge/lists.js";
import { judgeMessageAlone } from "./judge/message-alone.js";
import { toFinding } from "./judge/problems.js";
import { newReport } from "./judge/report.js";
import { toResult } from "./report/reporter.js";
import { messageFrom } from "./select/message-file.js";
import { readLedgerOrArchive } from "./select/named-files.js";
import { runCheck, type Target } from "./select/run.js";
import { overlay } from "./snapshot/overlay.js";

export { CannotCheck } from "./base/errors.js";
export type { Finding, Result, Severity } from "./base/finding.js";

export interface Options {
  /** The path of a config file, in place of the repository's `dtask-lint.yaml` or the defaults. */
  config?: string;
}

export interface RepositoryOptions extends Options {
  /** A folder in the repository. */
  cwd?: string;
}

async function configAlone({ config }: Options) {
  return (await contextFor(undefined, overlay(undefined, new Map()), config)).config;
}

async function checkIn({ cwd = ".", config }: RepositoryOptions, target: Target): Promise<Result> {
  return toResult(await runCheck(target, { cwd: resolve(cwd), configFile: config && resolve(cwd, config) }));
}

/** Checks a ledger's text by itself. The extension of `file` picks JSON, YAML or TOML. */
export async function checkLedger(text: string, options: Options & { file?: string } = {}): Promise<Result> {
  const { file = "task.json" } = options;
  const config = await configAlone(options);
  const ledger = await readLedgerOrArchive(overlay(undefined, new Map([[file, text]])), file);
  return toResult(
    newReport({ findings: listProblems(config, ledger, []).map((problem) => toFinding(problem, config)) }),
  );
}

/** Checks a commit message: against the staged files of the repository at `cwd`, or without `cwd` by itself. */
export async function checkMessage(text: string, options: RepositoryOptions = {}): Promise<Result> {
  const message = messageFrom(Buffer.from(text));
  if (options.cwd !== undefined) return checkIn(options, { kind: "staged", message });
  return toResult(newReport({ findings: await judgeMessageAlone(message, await configAlone(options)) }));
}

/** Checks the commits after `from` (or all), up to `to` (or HEAD). */
export function checkRange(options: RepositoryOptions & { from?: string; to?: string } = {}): Promise<Result> {
  return checkIn(options, { kind: "range", from: options.from, to: options.to });
}
