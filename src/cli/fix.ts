import { resolve } from "node:path";
import { capped } from "../base/answer.js";
import { nameOf } from "../base/paths.js";
import type { Output } from "../base/stdio.js";
import { CONFIG_FILE } from "../config/config.js";
import { fixLedger, fixPlans } from "../edit/fix.js";
import { contextFor } from "../facts/context.js";
import { readVersion } from "../facts/version.js";
import { namedPlan } from "../formats/named.js";
import { pathSetting, planFormats } from "../formats/registry.js";
import { findRepository } from "../git/repository.js";
import { Terminal } from "../report/terminal.js";
import { placeNamedFile, readGivenLedger } from "../select/named-files.js";
import { DiskSnapshot, pathFromRoot } from "../snapshot/disk.js";

const MOST_LINES = 50;

export async function fix(
  files: string[],
  options: { configFile?: string; dryRun: boolean; stream: Output },
): Promise<void> {
  const repository = findRepository(process.cwd());
  const disk = new DiskSnapshot(repository?.root ?? process.cwd());
  const context = await contextFor(repository, disk, options.configFile);
  const { ledgers } = await readVersion(context, disk);
  const own = ledgers.map(({ path }) => ({ root: disk.root, path }));
  const named = files.map((file) => placeNamedFile(disk.root, resolve(file)));

  const projectAt = (root: string) => ({
    root,
    repository: pathFromRoot(disk.root, root) === undefined ? undefined : repository,
  });

  let lines: string[] = [];
  const how = { config: context.config, dryRun: options.dryRun };
  for (const format of files.length > 0 ? [] : planFormats(how.config))
    lines = lines.concat(
      await fixPlans(projectAt(disk.root), { format, setting: pathSetting(format, how.config) }, how),
    );
  for (const { root, path } of files.length > 0 ? named : own) {
    const plan = namedPlan({ root, path }, context.config);
    if (plan) lines = lines.concat(await fixPlans(projectAt(plan.root), plan, how));
    if (plan || nameOf(path) === CONFIG_FILE) continue;
    // The work log belongs to the repository's own ledger.
    const ledger = root === disk.root ? ledgers.find((each) => each.path === path) : undefined;
    // This refuses another tool's file.
    const previous = ledger ?? (await readGivenLedger(new DiskSnapshot(root), path, context.config));
    const config = ledger ? context.config : { ...context.config, workLog: undefined };
    lines = lines.concat(await fixLedger(projectAt(root), path, { config, dryRun: options.dryRun, previous }));
  }
  const label = options.dryRun ? "would fix: " : "fixed: ";
  new Terminal(options.stream).page(capped(lines, MOST_LINES, (line) => [["green", label], line]));
}
