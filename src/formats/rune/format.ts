import { exists, pathIn } from "../../snapshot/snapshot.js";
import type { Format } from "../adapter.js";
import { below } from "../paths.js";
import { TOOL_CONVENTIONS } from "../tool-lists.js";
import * as rules from "./rules.js";

const USUAL_FOLDER = ".rune";

export const inRune = (setting: string | undefined, path: string) => pathIn(setting ?? USUAL_FOLDER, path);

export const RUNE: Omit<Format, "load"> = {
  ...TOOL_CONVENTIONS,
  name: "rune",
  idPrefix: undefined,
  isChecklist: true,
  levels: { ...TOOL_CONVENTIONS.levels, "task/open-criteria": "off" },
  rules: [rules.config, rules.taskFormat, rules.taskMissing, rules.archiveUnfinished],
  // A change that is finished or archived may be deleted.
  continues: ({ tasks }, after) => !!after || tasks.some(({ status, archived }) => status !== "Done" && !archived),
  fileName: /^task\.md$/,
  usualFolder: USUAL_FOLDER,
  owns: (path, setting = USUAL_FOLDER) => /^(?:config\.yaml$|changes\/|archive\/)/.test(below(setting, path) ?? ""),
  mayBeIn: ({ snapshot, setting = USUAL_FOLDER }) => exists(snapshot, setting),
};
