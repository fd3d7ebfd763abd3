import { missingFrom } from "../../model/compare.js";
import { exists, folderOf, pathIn } from "../../snapshot/snapshot.js";
import type { Format } from "../adapter.js";
import * as rules from "./rules.js";

export const HARNESS_LIST = ".EnjoyHarness/feature_list.json";
export const DEPENDENCY_KEYS = ["depends_on", "dependencies"];
/** The keys that say what a feature is. Any other is the team's own. */
const LOCKED = /^(?:id|description|title|name|category|priority|steps|acceptance(?:_?criteria)?)$/i;

/** The first that exists is read. */
export const listPaths = (setting?: string) =>
  setting === undefined ? [HARNESS_LIST, "feature_list.json"] : [setting];
export const statePath = (list: string) => pathIn(folderOf(list), "GLOBAL_STATE.md");
export const logPath = (list: string) => pathIn(folderOf(list), "EVENT_LOG.md");

const filesOf = (setting?: string) => listPaths(setting).flatMap((list) => [list, statePath(list), logPath(list)]);
const USUAL_FILES = filesOf();

export const FEATURES: Omit<Format, "load"> = {
  name: "features",
  traits: ["ticks"],
  protects: "all",
  // Ids are optional, and a feature without one goes by its place.
  pairsBy: "text",
  idPrefix: "feature ",
  levels: { "deps/started-early": "warn", "change/reopened": "warn", "task/missing-file": "off" },
  aliases: {
    "ledger/syntax": rules.syntax,
    "ledger/schema": rules.schema,
    "ledger/duplicate-id": rules.duplicateId,
    "deps/cycle": rules.cycle,
    "deps/unknown": rules.unknown,
    "change/task-lost": rules.locked,
    "change/locked-field": rules.locked,
  },
  rules: [rules.syntax, rules.schema, rules.duplicateId, rules.cycle, rules.unknown, rules.locked, rules.state],
  weighEdit(field, before, after, { earlier }) {
    if (field === "id" && earlier.collisions.has(before.id)) return "free";
    if (!DEPENDENCY_KEYS.includes(field)) return LOCKED.test(field) ? undefined : "warning";
    // A repair may drop a dependency that is unknown, ambiguous or in a cycle, or point it elsewhere.
    const isBroken = (id: string) =>
      !earlier.byId.has(id) || earlier.collisions.has(id) || earlier.inOneCycle(before.id, id);
    const dropped = missingFrom(before.blockedBy, after.blockedBy);
    const isRepair = dropped.length > 0 && dropped.every(isBroken) && after.blockedBy.length <= before.blockedBy.length;
    return isRepair ? "free" : undefined;
  },
  fileName: /^feature_list\.json$/,
  owns: (path, setting) => (setting === undefined ? USUAL_FILES : filesOf(setting)).includes(path),
  async mayBeIn({ snapshot, setting }) {
    for (const path of filesOf(setting)) if (await exists(snapshot, path)) return true;
    return false;
  },
};
