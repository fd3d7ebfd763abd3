import { readFileSync, writeFileSync } from "node:fs";
import { capped, type Piece } from "../../base/answer.js";
import { CannotCheck } from "../../base/errors.js";
import { folderOf } from "../../base/paths.js";
import { Source } from "../../base/source.js";
import { stderr } from "../../base/stdio.js";
import { listed, quoted, shown } from "../../base/text.js";
import { once } from "../../base/values.js";
import { DEFAULT_CONFIG } from "../../config/config.js";
import { type Context, isInGit } from "../../facts/context.js";
import { readCommitVersion } from "../../facts/version.js";
import { archiveFolder } from "../../formats/dtask/find.js";
import type { Ledger } from "../../formats/dtask/ledger.js";
import { incomingCommits } from "../../git/branches.js";
import { withProject } from "../../git/repository.js";
import { Terminal } from "../../report/terminal.js";
import { readDisk } from "../context.js";
import { freeId } from "../free-id.js";
import { type MergedFile, mergeFiles } from "./files.js";
import type { MergedTask } from "./tasks.js";

const MOST_SHOWN = 20;
const USUAL_MARKER_SIZE = 7;

/** Git shows a driver one file. Our other files are on disk, and in a `git merge` theirs are in the incoming commit. */
async function ledgersOfBothSides(context: Context, path: string): Promise<Ledger[]> {
  const versions = [await readDisk(context)];
  if (isInGit(context))
    for (const id of incomingCommits()) versions.push(await readCommitVersion(context, id, versions[0]));
  return versions.flatMap(({ ledgers }) =>
    ledgers.filter(
      ({ files, path: own }) =>
        files.some((file) => file.path === path) || archiveFolder(own) === folderOf(path) || ledgers.length === 1,
    ),
  );
}

function advice({ id, conflict, conflictingKeys, ours }: MergedTask, takeId: () => number): string {
  if (conflict === "id")
    return `both sides added a different Task#${id}. Keep both, and give one the next free id, ${takeId()}, also in its side's blocked_by lists.`;
  if (conflict === "fields")
    return `both sides changed ${listed(conflictingKeys.map(quoted))} of Task#${id}. Keep one version of the task.`;
  const [remover, editor] = ours ? ["their", "ours"] : ["our", "theirs"];
  return `${remover} side archived or removed Task#${id}, and ${editor} edited it. Keep the right version, in the ledger or in the archive but not in both.`;
}

async function describeConflicts(context: Context, path: string, merged: MergedFile, ledgers: () => Promise<Ledger[]>) {
  const conflicts = merged.tasks.filter(({ conflict }) => conflict);
  let free = 0;
  if (conflicts.some(({ conflict }) => conflict === "id")) {
    const known = await ledgers();
    const above = merged.tasks.reduce((highest, { id }) => Math.max(highest, id), 0) + 1;
    free = await freeId(context, known[0]?.path ?? path, Math.max(above, ...known.map(({ nextId }) => nextId)));
  }
  return [
    ...merged.conflictingKeys.map((key) => `both sides changed ${quoted(key)}. Keep one version of it.`),
    ...conflicts.map((task) => advice(task, () => free++)),
  ];
}

/** Git's merge driver: 0 for a clean merge, 1 for conflicts. When it throws, our file is as it was. */
export async function mergeDriver([base, ours, theirs, size, path = ours]: string[]): Promise<number> {
  if (!base || !ours || !theirs || !path)
    throw new CannotCheck("the merge driver takes git's %O %A %B %L %P", "dtask-lint init registers it.");
  return withProject(process.cwd(), async (project) => {
    // Each side's own config says where its ledger is, and one that is not valid must not stop a merge.
    const context = { ...project, config: DEFAULT_CONFIG };
    const read = (file: string) => new Source(path, readFileSync(file));
    const ledgers = once(() => ledgersOfBothSides(context, path));
    const archived = async (id: number) =>
      (await ledgers()).flatMap(({ byId }) => byId.get(String(id)) ?? []).filter((task) => task.archived);
    const sources = { base: read(base), ours: read(ours), theirs: read(theirs) };
    const merged = await mergeFiles(sources, Number(size) || USUAL_MARKER_SIZE, archived);
    const conflicts = await describeConflicts(context, path, merged, ledgers);

    writeFileSync(ours, merged.bytes);
    const line = (text: string): Piece[] => [["red", "dtask-lint: "], `${shown(path)}: ${text}`];
    new Terminal(stderr).page(capped(conflicts, MOST_SHOWN, line));
    return conflicts.length > 0 ? 1 : 0;
  });
}
