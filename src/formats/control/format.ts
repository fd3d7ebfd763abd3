import { nameOf, pathIn, type Snapshot } from "../../snapshot/snapshot.js";
import { anotherTools, foldersIn, MOST_LEVELS, notUtf8 } from "../files.js";
import type { PassedOver, Plan, PlanFormat, Version } from "../format.js";
import { add } from "./add.js";
import { next, status } from "./commands.js";
import { readIndex } from "./entries.js";
import { indexFaults } from "./index-faults.js";
import { move } from "./move.js";
import { INDEX_NAME, indexOf, isLive, PROCESS_NAME, USUAL_FOLDER } from "./paths.js";
import { type Process, readProcess } from "./process.js";
import { deletedUnfinished, goneFiles, listingFaults, ownFaults, staleCapsule } from "./process-faults.js";
import { repairs } from "./repairs.js";
import { mark } from "./rules.js";

/** A TASKS.md, or one process.md. */
interface ControlPlan extends Plan {
  process?: Process;
}

/** A branch name may hold `/`, so the files lie at any depth. A task's own folder is not searched. */
async function filesIn(version: Version, folder: string, level = 0): Promise<string[]> {
  const listing = await version.snapshot.list(folder);
  let paths = [INDEX_NAME, PROCESS_NAME].filter((name) => listing.has(name)).map((name) => pathIn(folder, name));
  const isTask = listing.has(PROCESS_NAME) && !listing.has(INDEX_NAME);
  for (const name of isTask || level === MOST_LEVELS ? [] : await foldersIn(version.snapshot, folder)) {
    paths = paths.concat(await filesIn(version, pathIn(folder, name), level + 1));
  }
  return paths.filter((path) => isLive(path, version.setting));
}

/** The process files whose entry came, went or changed its status. */
async function relisted(index: string, now: Version, earlier: readonly Version[]): Promise<string[]> {
  const statusesIn = async (snapshot: Snapshot) =>
    new Map((await readIndex(snapshot, index))?.entries.map(({ process = "", status }) => [process, status ?? ""]));
  const after = await statusesIn(now.snapshot);
  const befores = await Promise.all(earlier.map(({ snapshot }) => statusesIn(snapshot)));
  const paths = [after, ...befores].flatMap((statuses) => [...statuses.keys()]);
  return paths.filter((path) => befores.length === 0 || befores.some((before) => before.get(path) !== after.get(path)));
}

async function readTask({ snapshot, setting }: Version, path: string): Promise<ControlPlan | PassedOver | undefined> {
  const process = await readProcess(snapshot, path);
  if (!process) return undefined;
  if (!process.source.isUtf8) return { faults: [{ rule: mark, ...notUtf8(process.source) }] };
  if (!isLive(path, setting)) return { faults: [...ownFaults(process)] };
  const index = await readIndex(snapshot, indexOf(path));
  const entries = index?.byProcess.get(path.normalize()) ?? [];
  if (process.sections.size === 0 && entries.length === 0 && !index?.isOurs)
    return anotherTools(path, "none of the four sections");
  const listing = index?.source.isUtf8 === false ? [] : listingFaults(process, entries);
  return { process, faults: [...ownFaults(process), ...listing, ...(await goneFiles(snapshot, process))] };
}

export const controlFormat: PlanFormat<ControlPlan> = {
  all: (version) => filesIn(version, version.setting ?? USUAL_FOLDER),
  async touched(paths, now, earlier) {
    let keys: string[] = [];
    for (const path of paths) {
      if (nameOf(path) === INDEX_NAME) keys = keys.concat(path, await relisted(path, now, earlier));
      else keys.push(indexOf(path), path);
    }
    return keys.filter((path) => [INDEX_NAME, PROCESS_NAME].includes(nameOf(path)) && isLive(path, now.setting));
  },
  async read(version, path) {
    if (nameOf(path) === PROCESS_NAME) return readTask(version, path);
    const index = nameOf(path) === INDEX_NAME ? await readIndex(version.snapshot, path) : undefined;
    if (index && !index.isOurs)
      return anotherTools(path, 'neither the title "# 任务清单" or "# TASKS" nor a task entry');
    return index && { faults: await indexFaults(version.snapshot, index) };
  },
  compare({ process: before }, after, change) {
    if (!before) return [];
    if (!after) return deletedUnfinished(before, change);
    return after.process ? staleCapsule(before, after.process) : [];
  },
  needsEarlier: ({ process }) => process !== undefined && process.breakpoints.length > 0,
  repairs,
  status,
  next,
  add,
  move,
};
