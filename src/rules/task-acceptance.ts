import { CHANGES_BEHAVIOUR } from "../formats/dtask/fields.js";
import type { Task } from "../model/task.js";
import { type Conventions, taskName } from "../model/task-list.js";
import { ledger } from "./examples.js";
import { at, eachTask, type ListRule } from "./rule.js";

// 当 and 则 are also halves of common words: 当前 (current), 应当 (should), 规则 (rule), 否则 (otherwise).
const CLAUSES: [name: string, keyword: RegExp][] = [
  ["Given", /(?<![a-z])given(?![a-z])|给定|假设|假如|給定|假設/gi],
  ["When", /(?<![a-z])when(?![a-z])|(?<![应适相恰])[当當](?!前)|(?<=[\s,，;；。)）])当/gi],
  ["Then", /(?<![a-z])then(?![a-z])|(?<![规否原正准])[则則]|那[么麼]/gi],
];
const TEXT = /[^\s,.:;，。：；、*_()（）-]/g;
const MOST_CONJUNCTIONS = 3;

function endOfMatch(pattern: RegExp, text: string, from: number): number | undefined {
  pattern.lastIndex = from;
  return pattern.test(text) ? pattern.lastIndex : undefined;
}

function missingClause(item: string): string | undefined {
  let position: number | undefined = 0;
  for (const [name, keyword] of CLAUSES) {
    position = endOfMatch(keyword, item, position);
    if (position === undefined) return `has no "${name}" in its place`;
    position = endOfMatch(TEXT, item, position);
    if (position === undefined) return `has no text after "${name}"`;
  }
  return undefined;
}

function itemProblems(task: Task, format: Conventions, fix: string, describe: (item: string) => string | undefined) {
  const items = Array.isArray(task.data.acceptance) ? task.data.acceptance : [];
  return items.flatMap((item, index) => {
    const flaw = typeof item === "string" && item.trim() !== "" ? describe(item) : undefined;
    if (!flaw) return [];
    const message = `${taskName(format, task)}: acceptance item ${index + 1} ${flaw}`;
    return { ...at(task, "acceptance", index), field: "acceptance", message, fix };
  });
}

export const acceptanceGwt: ListRule = {
  id: "task/acceptance-gwt",
  level: "error",
  needs: "isLedger",
  skipsClosedTasks: true,
  finds:
    "An acceptance item of a functional, ui or bugfix task that lacks Given, When and Then, in that order and each with text. 给定, 假设 or 假如, 当, and 则 or 那么 count too.",
  why: "An item that names the start, the action and the result can be tested; a wish cannot.",
  example: {
    wrong: ledger({ acceptance: ["Login works"] }),
    right: ledger({ acceptance: ["Given a known user When she logs in Then her page opens"] }),
  },
  ...eachTask((task, format) =>
    CHANGES_BEHAVIOUR.includes(task.requirement.category)
      ? itemProblems(task, format, 'Write "Given <state> When <action> Then <result>".', missingClause)
      : [],
  ),
};

export const acceptanceSize: ListRule = {
  id: "task/acceptance-size",
  level: "warn",
  needs: "isLedger",
  skipsClosedTasks: true,
  finds: "More than three of 且 or “and” in one acceptance item.",
  why: "An item that checks many things cannot pass or fail as one.",
  example: {
    wrong: ledger({ acceptance: ["Given a When b Then c and d and e and f and g"] }),
    right: ledger({ acceptance: ["Given a When b Then c and d", "Given a When b Then e and f and g"] }),
  },
  ...eachTask((task, format) =>
    itemProblems(task, format, "Split it into several items.", (item) => {
      const count = item.match(/\band\b|且/gi)?.length ?? 0;
      return count > MOST_CONJUNCTIONS ? `joins ${count + 1} conditions` : undefined;
    }),
  ),
};
