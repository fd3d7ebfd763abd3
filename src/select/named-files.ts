import { existsSync } from "node:fs";
import { basename, dirname, relative, resolve, sep } from "node:path";
import { CannotCheck } from "../base/errors.js";
import { quoted, shown } from "../base/text.js";
import { CONFIG_FILE, type Config } from "../config/config.js";
import { type Context, configIn } from "../facts/context.js";
import { ownerOf, readLedgerFile } from "../formats/dtask/file.js";
import { isArchiveName, readNamedLedger } from "../formats/dtask/find.js";
import { Ledger } from "../formats/dtask/ledger.js";
import { type NamedPlan, namedPlan } from "../formats/named.js";
import { readLists } from "../formats/registry.js";
import { listProblems } from "../judge/lists.js";
import { toFinding } from "../judge/problems.js";
import type { Report } from "../judge/report.js";
import { DiskSnapshot, pathFromRoot, readDiskFile } from "../snapshot/disk.js";
import type { Snapshot } from "../snapshot/snapshot.js";
import { describeList } from "./disk.js";

/** A file as a snapshot names it: from `root` if it lies there, else from its own folder. */
export function placeNamedFile(root: string, file: string): { root: string; path: string } {
  if (!existsSync(file))
    throw new CannotCheck(`${quoted(file)} does not exist`, "Check the name. For the commands, run dtask-lint --help");
  const path = pathFromRoot(root, file);
  return path === undefined ? { root: dirname(file), path: basename(file) } : { root, path };
}

/** A ledger by its name, with the archives beside it; or an archive alone. `previous` is an earlier reading. */
export async function readLedgerOrArchive(snapshot: Snapshot, path: string, previous?: Ledger): Promise<Ledger> {
  const archive = isArchiveName(path)
    ? await readLedgerFile(snapshot, { path, entry: { kind: "file" } }, true)
    : undefined;
  const ledger = archive ? new Ledger(path, archive, []) : await readNamedLedger(snapshot, path, previous);
  if (!ledger)
    throw new CannotCheck(`${quoted(path)} is not a file`, "Name a ledger or a plan file, or use --cwd for a folder.");
  return ledger;
}

/** The same for a file that the user names, which may be anything. */
export async function readGivenLedger(snapshot: Snapshot, path: string, { ledger: listed }: Config): Promise<Ledger> {
  const ledger = await readLedgerOrArchive(snapshot, path);
  if (ledger.pastLimit) throw ledger.pastLimit;
  const owner = listed?.includes(path) || ledger.file.archived ? "us" : ownerOf(ledger.file);
  if (owner === "us" || (owner === "unknown" && /\.(?:jsonc?|toml|ya?ml)$/i.test(path))) return ledger;
  const fix =
    'Name a ledger or a plan file. If it is meant to be a ledger, list it under "ledger:" in dtask-lint.yaml.';
  throw new CannotCheck(`${shown(path, 200)} is in no format that dtask-lint reads`, fix);
}

/** Findings name their files from `from`, as they do for a ledger. */
async function checkNamedPlan(
  { format, setting, root, path }: NamedPlan,
  from: string,
  config: Config,
  report: Report,
) {
  const input = { snapshot: new DiskSnapshot(root), config, setting };
  const own = await readLists(format, input, [path]);
  // A file that holds one task is read with the rest of its list.
  const isPart =
    own.lists.length + own.notes.length === 0 && format.fileName?.test(basename(path)) && format.owns(path, setting);
  const { lists, notes } = isPart ? await readLists(format, input) : own;
  if (lists.length === 0)
    throw new CannotCheck(
      `nothing to check: ${notes[0] ?? `${quoted(path)} holds no tasks`}`,
      "Name a ledger or a plan file, or give no name to check them all.",
    );
  for (const problem of lists.flatMap((list) => listProblems(config, list, []))) {
    const finding = toFinding(problem, config);
    if (isPart && finding.file !== path) continue;
    report.findings.push({
      ...finding,
      file: relative(from, resolve(root, finding.file ?? path)).replaceAll(sep, "/"),
    });
  }
}

/** Checks one file by itself, with no history. */
export async function checkNamedFile(
  { config }: Context,
  place: { root: string; path: string },
  report: Report,
): Promise<void> {
  const { root, path } = place;
  const snapshot = new DiskSnapshot(root);
  const configSource = basename(path) === CONFIG_FILE ? readDiskFile(resolve(root, path), path) : undefined;
  const plan = namedPlan(place, config);
  if (configSource) {
    await configIn(configSource);
    report.checked.push(shown(path));
  } else if (plan) {
    await checkNamedPlan(plan, root, config, report);
    report.checked.push(shown(path));
  } else {
    const ledger = await readGivenLedger(snapshot, path, config);
    for (const problem of listProblems(config, ledger, [])) report.findings.push(toFinding(problem, config));
    report.checked.push(describeList(ledger));
  }
}
