import { pathIn } from "../../snapshot/snapshot.js";

export const USUAL_FOLDER = ".rune";

export const configPath = (setting = USUAL_FOLDER) => pathIn(setting, "config.yaml");
export const changesFolder = (setting = USUAL_FOLDER) => pathIn(setting, "changes");
export const taskPath = (setting: string | undefined, change: string) => `${changesFolder(setting)}/${change}/task.md`;
