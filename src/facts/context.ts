import { recallOrRead } from "../base/cache.js";
import { CannotCheck } from "../base/errors.js";
import type { Source } from "../base/source.js";
import { quoted } from "../base/text.js";
import { CONFIG_FILE, type Config, DEFAULT_CONFIG } from "../config/config.js";
import type { Repository } from "../git/repository.js";
import { RULE_IDS } from "../rules/registry.js";
import { readDiskFile } from "../snapshot/disk.js";
import { readFile, type Snapshot } from "../snapshot/snapshot.js";

/** What stays the same throughout one check. */
export interface Context {
  repository: Repository | undefined;
  config: Config;
  /** It came from `--config`, so it also overrides where each snapshot's own config puts the ledger. */
  isConfigGiven?: boolean;
}

export interface GitContext extends Context {
  repository: Repository;
}

let lastRead: { text: string; config: Promise<Config> } | undefined;

/** It takes a YAML parser, which would cost each hook more than all its rules, so the result is kept. */
async function readAnew(source: Source): Promise<Config> {
  return (await import("../config/read.js")).readConfig(source, RULE_IDS);
}

/** A commit and its parents mostly hold the same config, so the last one is kept. */
export function configIn(source: Source): Promise<Config> {
  if (lastRead?.text !== source.text) {
    lastRead = { text: source.text, config: recallOrRead("config", source, readAnew) };
  }
  return lastRead.config;
}

/** The config is the one in what is being checked, unless a file is given. */
export async function contextFor<Repo extends Repository | undefined>(
  repository: Repo,
  snapshot: Snapshot,
  configFile?: string,
): Promise<Context & { repository: Repo }> {
  if (configFile === undefined) {
    const source = await readFile(snapshot, CONFIG_FILE);
    return { repository, config: source ? await configIn(source) : DEFAULT_CONFIG };
  }
  const source = readDiskFile(configFile);
  if (!source) throw new CannotCheck(`the config ${quoted(configFile)} does not exist`);
  return { repository, config: await configIn(source), isConfigGiven: true };
}

export function isInGit(context: Context): context is GitContext {
  return context.repository !== undefined;
}
