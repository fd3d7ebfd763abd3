import { nameOf, pathIn } from "../../base/paths.js";
import { groupBy } from "../../base/values.js";
import { textsOf } from "../../model/task.js";
import type { Snapshot } from "../../snapshot/snapshot.js";
import { MOST_LEVELS, perPath } from "../files.js";
import { readSettings } from "../json-lists.js";
import { idOf } from "../tasks.js";
import { TASK_FOLDERS } from "./format.js";

/** One version of the backlog's folder, known by its config and the names of its files alone. */
export interface Folder {
  snapshot: Snapshot;
  /** The last of the configured statuses, which the tool takes for finished. */
  lastStatus: string | undefined;
  /** The paths of the task files, by the id in their names. */
  pathsById: Map<string, string[]>;
  /** The one spelling of `TASK-007`, `task-7` and `7`. */
  plainId(written: unknown): string;
}

/** A prefix and a number, which some teams give a word of their own: `task-epic-11.2`. */
const FILE_ID = /^[a-z]+-(?:[a-z]+-)?\d+(?:\.\d+)*[a-z]?(?=[ .-])/i;

const unpadded = (id: string) => id.toLowerCase().replace(/(?<!\d)0+(?=\d)/g, "");
/** Most names are in every version. */
const idsByName = new Map<string, string>();

function idInName(name: string): string {
  const id = idsByName.get(name) ?? unpadded(FILE_ID.exec(name)?.[0] ?? "");
  idsByName.set(name, id);
  return id;
}

async function addFiles(paths: string[], snapshot: Snapshot, folder: string, level = 0): Promise<void> {
  for (const [name, { kind }] of level < MOST_LEVELS ? await snapshot.list(folder) : []) {
    if (kind === "folder") await addFiles(paths, snapshot, pathIn(folder, name), level + 1);
    else if (name.endsWith(".md")) paths.push(pathIn(folder, name));
  }
}

export const folderIn = perPath(async (snapshot, home): Promise<Folder> => {
  const config =
    (await readSettings(snapshot, "backlog.config.yml")) ?? (await readSettings(snapshot, pathIn(home, "config.yml")));
  const prefix = `${idOf(config?.task_prefix).toLowerCase() || "task"}-`;
  const withoutPrefix = (id: string) => (id.startsWith(prefix) ? id.slice(prefix.length) : id);
  const plainId = (written: unknown) => withoutPrefix(unpadded(idOf(written)));
  const paths: string[] = [];
  for (const folder of TASK_FOLDERS) await addFiles(paths, snapshot, pathIn(home, folder));
  const pathsById = groupBy(paths, (path) => withoutPrefix(idInName(nameOf(path))));
  pathsById.delete("");
  return { snapshot, lastStatus: textsOf(config?.statuses).at(-1), pathsById, plainId };
});

export const isTaskFile = (path: string) => FILE_ID.test(nameOf(path));
