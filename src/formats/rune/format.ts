import { pathIn } from "../../base/paths.js";
import type { FormatInfo } from "../adapter.js";
import { TOOL_CONVENTIONS } from "../conventions.js";
import { locatedIn } from "../locations.js";
import * as rules from "./rules.js";

const USUAL_FOLDER = ".rune";

export const inRune = (setting: string | undefined, path: string) => pathIn(setting ?? USUAL_FOLDER, path);

export const RUNE = {
  ...TOOL_CONVENTIONS,
  ...locatedIn([USUAL_FOLDER], /^(?:config\.yaml$|changes\/|archive\/)/),
  name: "rune",
  idPrefix: undefined,
  isChecklist: true,
  levels: { ...TOOL_CONVENTIONS.levels, "task/open-criteria": "off" },
  rules: [rules.config, rules.taskFormat, rules.taskMissing, rules.archiveUnfinished],
  // A change that is finished or archived may be deleted.
  continues: ({ tasks }, after) => !!after || tasks.some(({ status, archived }) => status !== "Done" && !archived),
  fileName: /^task\.md$/,
} satisfies FormatInfo;
