import fc from "fast-check";
import { expect, test } from "vitest";
import { DEFAULT_CONFIG } from "../../src/config/config.js";
import { readVersion } from "../../src/facts/version.js";
import { checkMessage } from "../../src/index.js";
import { judge } from "../../src/judge/judge.js";
import { additionsFor, headerFor, withAdditions } from "../../src/message/complete.js";
import { readMessage } from "../../src/message/read.js";
import { overlay } from "../../src/snapshot/overlay.js";
import { holds } from "../support/property.js";
import { ledgerText, task } from "../support/tasks.js";

const pieces = (...choices) =>
  fc
    .array(fc.oneof(fc.constantFrom(...choices), fc.string({ unit: "grapheme", maxLength: 3 })), { maxLength: 12 })
    .map((list) => list.join(""));
const MARKS = [..."[](){}#*-–,，、;:：\"'`\\/. \t", "（", "）"];

test("the reader takes any text", async () => {
  const words = [
    "[Task#",
    "[Task#1]",
    "1",
    "99999999999999999999",
    " - completed",
    "(并行)",
    "(ahead 1/5, blocked_by Task#",
    "\n",
    "\r\n",
    "\n* ",
    "\n    ",
    "\nFiles: ",
    "\nEvidence: ",
    "L3",
    "\nStatus: ",
    "\nAcceptance: [",
    "\nWaive: ",
    'Revert "',
  ];
  await holds(
    fc.asyncProperty(fc.array(pieces(...words, ...MARKS), { maxLength: 4 }), async (parts) => {
      const { findings, summary } = await checkMessage(parts.join(""));
      expect(summary.errors + summary.warnings).toBe(findings.length);
    }),
    2000,
  );
});

test("a completed message passes every rule, and completing it again changes nothing", async () => {
  const context = {
    repository: undefined,
    config: { ...DEFAULT_CONFIG, preset: "strict", rules: { "task/steps-path": "off", "commit/no-work": "off" } },
  };
  const versionOf = (tasks) => readVersion(context, overlay(undefined, new Map([["task.json", ledgerText(tasks)]])));
  const name = pieces("a", "b.ts", "and", "\n", ...MARKS.filter((mark) => mark !== "/")).filter(
    (text) => !/^\.{0,2}$/.test(text),
  );
  const path = fc.array(name, { minLength: 1, maxLength: 3 }).map((names) => names.join("/"));
  const title = pieces("Add ", "[Task#2]", " - completed", "(#1)", ...MARKS).filter((text) => /\S/.test(text));
  const extras = fc.shuffledSubarray([
    "Category: ui",
    "Status: Done",
    "Some prose.",
    "",
    "# note",
    "Signed-off-by: Test Author",
    "Files:",
  ]);

  await holds(
    fc.asyncProperty(
      title,
      fc.uniqueArray(path, { maxLength: 30, size: "medium" }),
      extras,
      fc.nat(6),
      fc.constantFrom("\n", "\r\n"),
      async (words, files, lines, at, lineBreak) => {
        const [before, after] = await Promise.all(
          ["InReview", "Done"].map((status) => versionOf([task(1, { title: words, status })])),
        );
        const complete = async (text) => {
          const message = readMessage(text);
          const { commit, ofChange } = await judge(context, { after, parents: [before], files, message });
          const [claim] = commit.claims;
          return {
            ofChange,
            text: withAdditions(message, claim, additionsFor(message, claim, claim.task, commit.workFiles)),
          };
        };
        const typed = [
          headerFor(after.ledgers[0].tasks[0], "completed"),
          ...lines.toSpliced(at, 0, "Evidence: L3 (npm test)"),
        ];
        const { text } = await complete(typed.join(lineBreak));
        expect(await complete(text)).toEqual({ ofChange: [], text });
      },
    ),
    500,
  );
});
