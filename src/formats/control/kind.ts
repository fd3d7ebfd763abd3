import type { PlanKind } from "../format.js";
import { below, exists } from "../paths.js";
import { USUAL_FOLDER } from "./paths.js";
import { breakpoint, entry, mark, processMissing, sections, unfinished, unlisted } from "./rules.js";

export const control: PlanKind = {
  name: "control",
  rules: [entry, processMissing, unlisted, sections, mark, breakpoint, unfinished],
  fileName: /^(?:TASKS|process)\.md$/,
  usualFolder: USUAL_FOLDER,
  owns: (path, setting = USUAL_FOLDER) => below(setting, path)?.endsWith(".md") ?? false,
  mayBeIn: ({ snapshot, setting = USUAL_FOLDER }) => exists(snapshot, setting),
  load: async () => (await import("./format.js")).controlFormat,
};
