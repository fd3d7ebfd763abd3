import type { Finding } from "../base/finding.js";
import type { Config } from "../config/config.js";
import type { Message } from "../message/read.js";
import { COMMIT_RULES } from "../rules/registry.js";
import { overlay } from "../snapshot/overlay.js";
import { judge } from "./judge.js";

export const MESSAGE_ALONE_RULES = COMMIT_RULES.filter((rule) => rule.readsMessageAlone).map(({ id }) => id);

/** Judges a message with no repository: only what it shows by itself. */
export async function judgeMessageAlone(message: Message, config: Config): Promise<Finding[]> {
  const after = { snapshot: overlay(undefined, new Map()), ledgers: [], shadowed: [], notes: [] };
  // Naming a ledger that is absent is what makes message rules apply without one.
  const context = { root: "", repository: undefined, config: { ...config, ledger: config.ledger ?? ["task.json"] } };
  const change = { after, parents: [], files: undefined, message, pending: { revertHint: () => "" } };
  return (await judge(context, change)).ofChange.filter(({ rule }) => MESSAGE_ALONE_RULES.includes(rule));
}
