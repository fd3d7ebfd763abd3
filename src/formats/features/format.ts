import { folderOf, pathIn } from "../../base/paths.js";
import { sameData } from "../../base/values.js";
import { missingFrom } from "../../model/compare.js";
import type { FormatInfo } from "../adapter.js";
import { locatedAt } from "../locations.js";
import { locked, state } from "./rules.js";

export const HARNESS_LIST = ".EnjoyHarness/feature_list.json";
export const DEPENDENCY_KEYS = ["depends_on", "dependencies"];
/** The keys that say what a feature is. Any other is the team's own. */
const LOCKED = /^(?:id|description|title|name|category|priority|steps|acceptance(?:_?criteria)?)$/i;

export const statePath = (list: string) => pathIn(folderOf(list), "GLOBAL_STATE.md");
export const logPath = (list: string) => pathIn(folderOf(list), "EVENT_LOG.md");

export const FEATURES = {
  // The first list that exists is read.
  ...locatedAt([HARNESS_LIST, "feature_list.json"], (list) => [list, statePath(list), logPath(list)]),
  name: "features",
  claimsByTick: true,
  protects: "all",
  // Ids are optional, and a feature without one goes by its place.
  pairsBy: "text",
  idPrefix: "feature ",
  levels: { "deps/started-early": "warn", "change/reopened": "warn", "task/missing-file": "off" },
  aliases: {
    "ledger/syntax": "features/syntax",
    "ledger/schema": "features/schema",
    "ledger/duplicate-id": "features/duplicate-id",
    "deps/cycle": "features/cycle",
    "deps/unknown": "features/unknown",
    "change/task-lost": locked.id,
    "change/locked-field": locked.id,
  },
  rules: [locked, state],
  weighEdit(field, before, after, { earlier }) {
    // The order of keys means nothing.
    if (sameData(before.requirement[field], after.requirement[field])) return "free";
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
} satisfies FormatInfo;
