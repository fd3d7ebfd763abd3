import type { PlanKind } from "../format.js";
import { exists } from "../paths.js";
import { listPaths, logPath, statePath } from "./paths.js";
import { cycle, duplicateId, locked, schema, state, syntax, unknown } from "./rules.js";

const filesOf = (setting?: string) => listPaths(setting).flatMap((list) => [list, statePath(list), logPath(list)]);
const USUAL_FILES = filesOf();

export const features: PlanKind = {
  name: "features",
  rules: [syntax, schema, duplicateId, cycle, unknown, locked, state],
  fileName: /^feature_list\.json$/,
  owns: (path, setting) => (setting === undefined ? USUAL_FILES : filesOf(setting)).includes(path),
  async mayBeIn({ snapshot, setting }) {
    for (const path of filesOf(setting)) if (await exists(snapshot, path)) return true;
    return false;
  },
  load: async () => (await import("./format.js")).featuresFormat,
};
