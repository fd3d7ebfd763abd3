import { CannotCheck } from "../base/errors.js";
import { shown } from "../base/text.js";
import { CONFIG_FILE, type Config } from "../config/config.js";
import type { Format, FormatInput } from "../formats/adapter.js";
import { anotherToolsFile } from "../formats/dtask/find.js";
import { dtask } from "../formats/dtask/format.js";
import type { Ledger } from "../formats/dtask/ledger.js";
import { pathSetting, type ReadLists, readLists } from "../formats/registry.js";
import { recentCommits } from "../git/commits.js";
import { isIgnored, mainCheckout } from "../git/repository.js";
import { DiskSnapshot } from "../snapshot/disk.js";
import { GitSnapshot } from "../snapshot/git.js";
import { findFile, type Snapshot } from "../snapshot/snapshot.js";
import { type Context, configIn, type GitContext } from "./context.js";

/** One version of the project: a commit, the index, the disk or a draft. Other formats are read when they are needed. */
export interface Version {
  snapshot: Snapshot;
  commit?: string;
  /** Its own config file. `config` is absent if that is not valid. */
  own?: { id: string | undefined; config: Config | undefined };
  ledgers: Ledger[];
  /** The ledgers at the other usual paths, which are not read. */
  shadowed: string[];
  notes: string[];
  /** The checkout that the ledgers were read from, when git does not track them. */
  untrackedIn?: string;
}

type Ledgers = Pick<Version, "ledgers" | "shadowed" | "notes">;

const MOST_VERSIONS = 50;

export async function ownConfig(snapshot: Snapshot, previous?: Version): Promise<Version["own"]> {
  const found = await findFile(snapshot, CONFIG_FILE);
  if (!found) return undefined;
  const { id } = found.entry;
  if (id !== undefined && id === previous?.own?.id) return previous.own;
  try {
    const source = await snapshot.read(found.path, found.entry);
    return source && { id, config: await configIn(source) };
  } catch (error) {
    if (error instanceof CannotCheck) return { id, config: undefined };
    throw error;
  }
}

/** The ledgers at the paths that are `named`, or else the first at a usual path. */
async function findLedgers(
  snapshot: Snapshot,
  config: Config,
  named: Config["ledger"],
  previous?: Version,
): Promise<Ledgers> {
  const input = {
    snapshot,
    config: config.ledger === named ? config : { ...config, ledger: named },
    setting: undefined,
  };
  const { lists, notes } = (await readLists(dtask, { ...input, previous: previous?.ledgers })) as ReadLists<Ledger>;
  // Two paths may be links to one file.
  const found = lists.filter(({ file }, index) => lists.findIndex((other) => other.file.path === file.path) === index);
  const first = found.find(({ isUncertain }) => !isUncertain) ?? found[0];
  if (named || !first) return { ledgers: found, shadowed: [], notes };
  const others = found.filter((ledger) => ledger !== first);
  const passedOver = others.filter(({ isWhole, isUncertain }) => isUncertain && !isWhole);
  return {
    ledgers: [first],
    shadowed: others.filter((ledger) => !passedOver.includes(ledger)).map(({ path }) => path),
    notes: [...notes, ...passedOver.map(({ path }) => anotherToolsFile(path).note)],
  };
}

/** `previous` is a similar version, whose reading is reused. */
export async function readVersion(
  context: Context,
  snapshot: Snapshot,
  previous?: Version,
  commit?: string,
): Promise<Version> {
  const own = await ownConfig(snapshot, previous);
  // A ledger may have moved since, so each version's own config has the first word.
  const [here, given] = [own?.config?.ledger, context.config.ledger];
  const named = context.isConfigGiven ? (given ?? here) : own?.config ? here : given;
  let found = await findLedgers(snapshot, context.config, named, previous);
  if (named && found.ledgers.length === 0 && commit !== undefined && here === undefined)
    found = await findLedgers(snapshot, context.config, undefined, previous);
  return { ...found, snapshot, commit, own };
}

export function readCommitVersion(context: GitContext, commit: string, previous?: Version): Promise<Version> {
  return readVersion(context, GitSnapshot.of(context.repository.objects, commit), previous, commit);
}

/** The versions of these files from a commit backwards, each with the message of the commit that made it. */
export async function* earlierVersions(
  context: Context,
  from: Version | undefined,
  paths: readonly string[],
): AsyncGenerator<{ version: Version; message: string }> {
  const { repository } = context;
  if (!repository || from?.commit === undefined) return;
  let version = from;
  for (const { id, message } of recentCommits(repository, [from.commit], MOST_VERSIONS, { paths })) {
    version = await readCommitVersion({ ...context, repository }, id, version);
    yield { version, message };
  }
}

/** For a version without a ledger: the untracked ones on disk, in this worktree or else in the main checkout. */
export async function withUntrackedLedgers({ repository, config }: GitContext, version: Version): Promise<Version> {
  for (const root of [repository.root, mainCheckout(repository) ?? []].flat()) {
    const found = await findLedgers(new DiskSnapshot(root), config, config.ledger);
    // Unless it is ignored here, the main checkout's ledger is simply another branch's.
    const ledgers = found.ledgers.filter(({ path }) => root === repository.root || isIgnored(repository, path));
    if (ledgers.length > 0) return { ...version, ledgers, untrackedIn: root };
  }
  return version;
}

/** What an adapter gets of a version. As for ledgers, the version's own config says where the files are. */
export function inputFor({ config, isConfigGiven }: Context, format: Format, { snapshot, own }: Version): FormatInput {
  const isOwn = !isConfigGiven && own?.config && own.config.plans[format.name] !== false;
  return { snapshot, config, setting: pathSetting(format, (isOwn && own.config) || config) };
}

export function notesOn({ config }: Context, { ledgers, notes, untrackedIn }: Version): string[] {
  if (untrackedIn !== undefined) {
    const how = "it is read from disk, and rules that need an earlier version are skipped";
    return [...notes, ...ledgers.map(({ path }) => `${shown(path)} is not tracked: ${how}`)];
  }
  const absent = ledgers.length > 0 ? [] : (config.ledger ?? []);
  return [...notes, ...absent.map((path) => `${shown(path)} is absent: only what messages and diffs show is judged`)];
}
