import type { Config } from "../../config/config.js";
import { categoryOf, headerFor } from "../../message/complete.js";
import { fieldsNamed } from "../../message/fields.js";
import { acceptanceLines, evidenceLine } from "../../message/proof.js";
import { readMessage } from "../../message/read.js";
import { itemNumbers, type TaskChecks } from "../../model/checks.js";
import type { Task } from "../../model/task.js";

export interface Wording {
  /** The paragraphs of the body. */
  body: readonly string[];
  evidence: readonly string[];
  /** Names the ledger, where there are several. */
  tag: string | undefined;
}

/** So that release tools see the commit. */
const COMMIT_TYPES: Record<string, string> = { functional: "feat", ui: "feat", bugfix: "fix", refactor: "refactor" };
const TRAILERS = /^(?:[a-z]+(?:-[a-z]+)+: .*\n?|Waive: .*\n?)+$/i;

/** The message that completes a task whose checks pass, but for its category and files. */
export function completionMessage(
  task: Task,
  { checks, manual }: TaskChecks,
  wording: Wording,
  config: Config,
): string {
  const type = config.untagged === "commitlint" ? `${COMMIT_TYPES[categoryOf(task) ?? ""] ?? "chore"}: ` : "";
  const header = type + headerFor(task, "completed", wording.tag);
  const paragraphs = wording.body.flatMap((text) => text.trim().split(/\n\s*\n/)).filter(Boolean);
  const typed = readMessage([header, ...paragraphs].join("\n\n")).fields;
  const ticksItems = checks.length > 0 && task.status === "Done" && fieldsNamed(typed, "acceptance").length === 0;
  const fields = [
    ...wording.evidence.map((text) => `Evidence: ${text.trim().replace(/\s*\n\s*/g, "\n  ")}`),
    ...new Set(checks.map(({ command }) => evidenceLine(command))),
    ...(ticksItems ? acceptanceLines(itemNumbers(task), manual) : []),
    `Status: ${task.status}`,
    // Git and the hosts look for trailers in the last paragraph.
    ...paragraphs.filter((text) => TRAILERS.test(text)),
  ];
  return `${[header, ...paragraphs.filter((text) => !TRAILERS.test(text)), fields.join("\n")].join("\n\n")}\n`;
}
