import { nameOf, pathIn } from "../../base/paths.js";
import type { Adapter, FormatInput } from "../adapter.js";
import { foldersIn, MOST_LEVELS } from "../files.js";
import { add } from "./add.js";
import { current, next, status } from "./commands.js";
import { readIndex } from "./entries.js";
import { INDEX_NAME, indexPathOf, isLive, PROCESS_NAME, USUAL_FOLDER } from "./format.js";
import { type ControlList, readEntries, readSteps } from "./lists.js";
import { move } from "./move.js";
import { deletedUnfinished, staleCapsule } from "./process-problems.js";
import { repairs } from "./repairs.js";

/** A branch name may hold `/`, so the files lie at any depth. A task's own folder is not searched. */
async function filesIn(input: FormatInput, folder: string, level = 0): Promise<string[]> {
  const listing = await input.snapshot.list(folder);
  let paths = [INDEX_NAME, PROCESS_NAME].filter((name) => listing.has(name)).map((name) => pathIn(folder, name));
  const isTask = listing.has(PROCESS_NAME) && !listing.has(INDEX_NAME);
  for (const name of isTask || level === MOST_LEVELS ? [] : await foldersIn(input.snapshot, folder)) {
    paths = paths.concat(await filesIn(input, pathIn(folder, name), level + 1));
  }
  return paths.filter((path) => isLive(path, input.setting));
}

export const adapter: Adapter<ControlList> = {
  /** Each of the two kinds of file is judged against the other. */
  async find(input) {
    const { snapshot, setting, changed } = input;
    if (!changed) return filesIn(input, setting ?? USUAL_FOLDER);
    const listedIn = async (path: string) =>
      (await readIndex(snapshot, path))?.entries.map(({ process = "" }) => process) ?? [];
    const related = await Promise.all(
      changed.map((path) => (nameOf(path) === INDEX_NAME ? listedIn(path) : [indexPathOf(path)])),
    );
    const live = [...changed, ...related.flat()].filter((path) => isLive(path, setting));
    return [...live, ...changed.filter((path) => nameOf(path) === PROCESS_NAME)];
  },
  async read(input, path) {
    if (nameOf(path) === INDEX_NAME) return readEntries(input, path);
    return nameOf(path) === PROCESS_NAME ? readSteps(input, path) : [];
  },
  compare({ process, tasks }, after) {
    if (!process || tasks[0]?.archived) return [];
    if (!after) return deletedUnfinished(process);
    return after.process ? staleCapsule(process, after.process) : [];
  },
  current,
  status,
  next,
  add,
  move,
  repairs,
};
