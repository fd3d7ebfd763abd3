import { below } from "../../base/paths.js";
import { exists } from "../../snapshot/snapshot.js";
import type { FormatInfo } from "../adapter.js";
import { checkbox, order, taskNumber, unticked } from "./rules.js";

export const WORKSPACE_FILE = ".sdd-workspace";
export const MAIN_NAME = "spec-plan.md";
export const PLAN_NAME = /^spec-plan(?:-.*)?\.md$/;
const IN_SPEC_FOLDER = /^(?:archive\/)?feature_[^/]*\/[^/]+\.md$/;

export const isFeatureFolder = (name: string) => name.startsWith("feature_");

/** The model's tasks are the plan's steps. Each has the number of the task that it stands under as its id. */
export const SPEC: FormatInfo = {
  name: "spec",
  claimsByTick: true,
  protects: "finished",
  pairsBy: "text",
  isChecklist: true,
  // Results are often written into a step as it is ticked.
  levels: { "ledger/duplicate-id": "off", "change/task-lost": "warn", "change/locked-field": "off" },
  aliases: { "change/reopened": unticked.id },
  rules: [checkbox, taskNumber, order, unticked],
  // Plans go to an archive that is not read.
  continues: (_, after) => after !== undefined,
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
};
