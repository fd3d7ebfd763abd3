import { CannotCheck } from "../../base/errors.js";
import { CONFIG_FILE } from "../../config/config.js";
import { syntaxOf } from "../../document/parse.js";
import type { GitContext } from "../../facts/context.js";
import { unlistedLedgers } from "../../facts/project.js";
import { readCommitVersion, type Version, withUntrackedLedgers } from "../../facts/version.js";
import { USUAL_PATHS, usualPathsIn } from "../../formats/dtask/find.js";
import { projectFolder } from "../../formats/dtask/ledger.js";
import { findCommit } from "../../git/commits.js";
import { filesNamed } from "../../git/survey.js";
import { foldersUp, hasFile } from "../files.js";
import { editFile, type Setup } from "../setup.js";
import { exampleLedger } from "./example-ledger.js";
import { checkFiles, readProject } from "./read-project.js";

/** A ledger in such a folder is a sample, unless init runs there. */
const SAMPLES = /(?:^|\/)(?:tests?|__\w+__|fixtures?|testdata|examples?|samples?|templates?|vendor)\//;

const pathsOf = ({ ledgers }: Version) => ledgers.map(({ path }) => path);

/** Those that are read today. One may be missing from the disk, or lie untracked in the main checkout. */
async function knownLedgers(context: GitContext, disk: Version): Promise<string[]> {
  if (disk.ledgers.length > 0) return pathsOf(disk);
  const head = await findCommit(context.repository, "HEAD");
  const committed = head ? pathsOf(await readCommitVersion(context, head.id)) : [];
  return committed.length > 0 ? committed : pathsOf(await withUntrackedLedgers(context, disk));
}

/** The ledgers of other projects in the repository, one for each folder. */
async function otherLedgers({ root, folder }: Setup, disk: Version, known: readonly string[]): Promise<string[]> {
  const anywhere = (await filesNamed(root, "*task.*", "new too")).filter((path) => !SAMPLES.test(path));
  const folders = [...new Set([...foldersUp(folder), ...anywhere.map(projectFolder)])].sort();
  const candidates = folders.flatMap(usualPathsIn);
  const taken = new Set(known.map(projectFolder));
  return (await unlistedLedgers(disk, candidates)).filter(
    (path) => !taken.has(projectFolder(path)) && taken.add(projectFolder(path)),
  );
}

/** The paths of the repository's ledgers, after creating one if it has no task list of any format. */
export async function ensureLedgers(setup: Setup): Promise<string[]> {
  const { context, disk } = await readProject(setup);
  const named = context.config.ledger;
  const known = await knownLedgers(context, disk);
  const others = await otherLedgers(setup, disk, named ?? known);
  if (known.length > 0) return [...(named ?? known), ...others];
  if (!named && (others.length > 0 || (await checkFiles(setup)).hasLists)) return others;

  const candidates = named ?? USUAL_PATHS.filter((path) => syntaxOf(path) === "json");
  const path = candidates.find((each) => !hasFile(setup.root, each));
  if (path === undefined)
    throw new CannotCheck("there is no free place for a ledger", `Name a new file as "ledger:" in ${CONFIG_FILE}.`);
  await editFile(setup, path, (text) => text || exampleLedger(path));
  return [...(named ?? [path]), ...others];
}
