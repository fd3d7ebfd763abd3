import { folderOf, readFile } from "../../snapshot/snapshot.js";
import { isPlan, type PlanFormat } from "../format.js";
import { exists } from "../paths.js";
import { move, status } from "./commands.js";
import { findList } from "./find.js";
import type { FeatureList } from "./list.js";
import { lockFaults } from "./locked.js";
import { next } from "./next.js";
import { HARNESS_LIST, listPaths, logPath, statePath } from "./paths.js";
import { stateFaults } from "./state.js";

/** The key of the repository's list, wherever it lies, so that moving it loses no feature. */
const THE_LIST = "";

export const featuresFormat: PlanFormat<FeatureList> = {
  all: async () => [THE_LIST],
  async touched(paths, { setting }) {
    const logs = listPaths(setting).map(logPath);
    return paths.every((path) => logs.includes(path)) ? [] : [THE_LIST];
  },
  async read(version, key) {
    const isList = key === THE_LIST || key === version.setting || key.endsWith(".json");
    const list = isList ? await findList(version, key === THE_LIST ? undefined : [key]) : undefined;
    const state = isPlan(list) && (await readFile(version.snapshot, statePath(list.source.path)));
    return state ? { ...list, faults: [...list.faults, ...stateFaults(state, list)] } : list;
  },
  compare: lockFaults,
  hasTraces: ({ snapshot }) => exists(snapshot, folderOf(HARNESS_LIST)),
  status,
  next,
  move,
};
