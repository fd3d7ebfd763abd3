import { recall, remember } from "../base/cache.js";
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

/** Reading it takes a YAML parser, which would cost each hook more than all its rules. */
async function recallOrRead(source: Source): Promise<Config> {
  const key = source.bytes.toString("latin1");
  const known = recall<Config>("config", key);
  if (known) return known;
  const config = await (await import("../config/read.js")).readConfig(source, RULE_IDS);
  remember("config", key, () => config);
  return config;
}

/** A commit and its parents mostly hold the same config, so the last one is kept. */
export function configIn(source: Source): Promise<Config> {
  if (lastRead?.text !== source.text) {
    lastRead = { text: source.text, config: recallOrRead(source) };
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
