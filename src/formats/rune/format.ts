import { shown } from "../../base/text.js";
import { nameOf, pathIn } from "../../snapshot/snapshot.js";
import { isPlan, type PlanFormat, type Version } from "../format.js";
import { below, exists } from "../paths.js";
import { isChangeName, leftUnfinished, type RuneChange, readChange, taskPaths } from "./change.js";
import { next, status } from "./commands.js";
import { type RuneConfig, readConfig } from "./config.js";
import { changesFolder, configPath, taskPath, USUAL_FOLDER } from "./paths.js";

async function isTracked({ snapshot, setting }: Version): Promise<boolean> {
  const config = await readConfig(snapshot, configPath(setting));
  return !config || (isPlan(config) && config.tracked);
}

async function all(version: Version): Promise<string[]> {
  return [configPath(version.setting), ...((await isTracked(version)) ? await taskPaths(version) : [])];
}

export const runeFormat: PlanFormat<RuneConfig | RuneChange> = {
  all,
  async touched(paths, now, earlier) {
    const config = configPath(now.setting);
    const keys = paths.includes(config) ? [config] : [];
    if (!(await isTracked(now))) return keys;
    for (const version of keys.length > 0 ? earlier : []) if (!(await isTracked(version))) return all(now);
    for (const path of paths) {
      const [name = "", inner] = below(changesFolder(now.setting), path)?.split("/") ?? [];
      if (inner !== undefined && isChangeName(name)) keys.push(taskPath(now.setting, name));
    }
    return keys;
  },
  async read(version, key) {
    if (nameOf(key) === "config.yaml") return readConfig(version.snapshot, key);
    if (nameOf(key) !== "task.md") return undefined;
    if (await isTracked(version)) return readChange(version, key);
    return {
      note: `${shown(key, 200)} is not read, as ${shown(configPath(version.setting))} does not set metadata.tracked`,
    };
  },
  compare: (before, after, change) => ("items" in before && !after ? leftUnfinished(before, change) : []),
  needsEarlier: () => false,
  async hasTraces({ snapshot, setting = USUAL_FOLDER }) {
    const hasConfig = await exists(snapshot, configPath(setting));
    return (
      !hasConfig && ((await exists(snapshot, changesFolder(setting))) || exists(snapshot, pathIn(setting, "archive")))
    );
  },
  status,
  next,
};
