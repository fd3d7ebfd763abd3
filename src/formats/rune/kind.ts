import type { PlanKind } from "../format.js";
import { below, exists } from "../paths.js";
import { USUAL_FOLDER } from "./paths.js";
import { archiveUnfinished, config, taskFormat, taskMissing } from "./rules.js";

export const rune: PlanKind = {
  name: "rune",
  rules: [config, taskFormat, taskMissing, archiveUnfinished],
  fileName: /^task\.md$/,
  usualFolder: USUAL_FOLDER,
  owns: (path, setting = USUAL_FOLDER) => /^(?:config\.yaml$|changes\/|archive\/)/.test(below(setting, path) ?? ""),
  mayBeIn: ({ snapshot, setting = USUAL_FOLDER }) => exists(snapshot, setting),
  load: async () => (await import("./format.js")).runeFormat,
};
