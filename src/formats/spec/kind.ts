import type { PlanKind } from "../format.js";
import { below, exists } from "../paths.js";
import { isFeatureFolder, PLAN_NAME, WORKSPACE_FILE } from "./paths.js";
import { checkbox, order, taskNumber, unticked } from "./rules.js";

const IN_SPEC_FOLDER = /^(?:archive\/)?feature_[^/]*\/[^/]+\.md$/;

export const spec: PlanKind = {
  name: "spec",
  rules: [checkbox, taskNumber, order, unticked],
  fileName: PLAN_NAME,
  owns(path, setting) {
    if (setting !== undefined) return IN_SPEC_FOLDER.test(below(setting, path) ?? "");
    // Only the workspace file tells which `spec` folder is meant.
    const start = `/${path}`.lastIndexOf("/spec/");
    return path === WORKSPACE_FILE || (start >= 0 && IN_SPEC_FOLDER.test(path.slice(start + "spec/".length)));
  },
  async mayBeIn({ snapshot, setting }) {
    if (setting !== undefined || (await exists(snapshot, WORKSPACE_FILE))) return true;
    const names = (await exists(snapshot, "spec")) ? [...(await snapshot.list("spec")).keys()] : [];
    return names.some((name) => isFeatureFolder(name) || name === "archive");
  },
  load: async () => (await import("./format.js")).specFormat,
};
