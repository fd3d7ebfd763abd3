import { recallOrRead } from "../base/cache.js";
import { CannotCheck } from "../base/errors.js";
import type { Source } from "../base/source.js";
import { quoted } from "../base/text.js";
import { CONFIG_FILE, type Config, DEFAULT_CONFIG } from "../config/config.js";
import type { Project, Repository } from "../git/repository.js";
import { RULE_IDS } from "../rules/registry.js";
import { readDiskFile } from "../snapshot/disk.js";
import { readFile, type Snapshot } from "../snapshot/snapshot.js";

/** A project with the config that applies to it. */
export interface Context extends Project {
  config: Config;
  /** It came from `--config`, so it wins over each commit's own. */
  isConfigGiven?: boolean;
  /** Where the user is, from the root. */
  folder?: string;
}

export interface GitContext extends Context {
  repository: Repository;
}

const NEAR_MISS = /^\.?dtask-?lint(?:rc|\.config)?\.(?:ya?ml|json|toml)$/i;
const MOST_KEPT = 8;
const configs = new Map<string, Promise<Config>>();

/** Loading a YAML parser would cost each hook more than all its rules, so the result is kept for the next process too. */
export function configIn(source: Source): Promise<Config> {
  const parse = async () => (await import("../config/read.js")).readConfig(source, RULE_IDS);
  const config = configs.get(source.text) ?? recallOrRead("config", source, parse);
  if (configs.size >= MOST_KEPT) configs.clear();
  configs.set(source.text, config);
  return config;
}

async function configOf(snapshot: Snapshot): Promise<Config> {
  const source = await readFile(snapshot, CONFIG_FILE);
  if (source) return configIn(source);
  const misnamed = [...(await snapshot.list("")).keys()].find((name) => name !== CONFIG_FILE && NEAR_MISS.test(name));
  if (misnamed === undefined) return DEFAULT_CONFIG;
  throw new CannotCheck(`${misnamed} is not read: the config is ${CONFIG_FILE}`, `Rename it to ${CONFIG_FILE}.`);
}

/** The config is the one in `snapshot`, unless a file is given. */
export async function contextFor<Repo extends Repository | undefined>(
  repository: Repo,
  snapshot: Snapshot,
  configFile?: string,
  root = repository?.root ?? process.cwd(),
): Promise<Context & { repository: Repo }> {
  if (configFile === undefined) return { root, repository, config: await configOf(snapshot) };
  const source = readDiskFile(configFile);
  if (!source) throw new CannotCheck(`the config ${quoted(configFile)} does not exist`);
  return { root, repository, config: await configIn(source), isConfigGiven: true };
}

export function isInGit(context: Context): context is GitContext {
  return context.repository !== undefined;
}
