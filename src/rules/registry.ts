import type { RuleInfo } from "../base/rule.js";
import type { Format } from "../formats/adapter.js";
import { FORMATS } from "../formats/registry.js";
import { configRule } from "./change-config.js";
import { lockedDeps, lockedField } from "./change-locks.js";
import { reopened, taskLost } from "./change-loss.js";
import { skippedStep, unconfirmed, unrecorded } from "./change-status.js";
import { large } from "./commit-large.js";
import { scope } from "./commit-scope.js";
import { leftBehind, noWork } from "./commit-work.js";
import { cancelled, done, draft, unknown } from "./deps-blockers.js";
import { cycle } from "./deps-cycle.js";
import { aheadLimit, startedEarly } from "./deps-progress.js";
import { schema, shadowed, syntax } from "./ledger-files.js";
import { duplicateId, idOrder } from "./ledger-ids.js";
import { acceptance, evidence } from "./message-evidence.js";
import { categoryRule, fields, files } from "./message-fields.js";
import { fixup, header, oneTask, title, unknownTask } from "./message-header.js";
import { alreadyDone, status, unnamedCompletion } from "./message-status.js";
import { PROOF_RULES } from "./proof.js";
import type { ChangeRule, CommitRule, ListRule, ProjectRule } from "./rule.js";
import { acceptanceGwt, acceptanceSize } from "./task-acceptance.js";
import { fileOverlap, stepsPath } from "./task-files.js";
import { missingFile, openCriteria } from "./task-ticks.js";

export const LIST_RULES: readonly ListRule[] = [
  syntax,
  schema,
  duplicateId,
  idOrder,
  acceptanceGwt,
  acceptanceSize,
  stepsPath,
  fileOverlap,
  cycle,
  unknown,
  cancelled,
  draft,
  done,
  startedEarly,
  aheadLimit,
];

export const CHANGE_RULES: readonly ChangeRule[] = [
  taskLost,
  reopened,
  lockedField,
  lockedDeps,
  unconfirmed,
  unrecorded,
  skippedStep,
  openCriteria,
  missingFile,
];

export const PROJECT_RULES: readonly ProjectRule[] = [shadowed, configRule(() => RULES)];

export const COMMIT_RULES: readonly CommitRule[] = [
  header,
  oneTask,
  unknownTask,
  status,
  alreadyDone,
  unnamedCompletion,
  title,
  categoryRule,
  evidence,
  acceptance,
  files,
  fields,
  fixup,
  scope,
  leftBehind,
  noWork,
  large,
];

/** An alias takes the shared rule's description, unless the format has one of its own. */
function rulesOf({ name, aliases = {}, rules = [] }: Format): RuleInfo[] {
  const borrowed = [...LIST_RULES, ...CHANGE_RULES].flatMap(({ id: aliasOf, level, why, example }) => {
    const id = aliases[aliasOf];
    if (id === undefined || rules.some((own) => own.id === id)) return [];
    return { id, aliasOf, level, finds: `What ${aliasOf} finds, in the ${name} format.`, why, example };
  });
  return [...borrowed, ...rules];
}

export const RULES: readonly RuleInfo[] = [
  ...LIST_RULES,
  ...CHANGE_RULES,
  ...PROJECT_RULES,
  ...COMMIT_RULES,
  ...PROOF_RULES,
  ...FORMATS.flatMap(rulesOf),
];

export const RULE_IDS: readonly string[] = RULES.map(({ id }) => id);
