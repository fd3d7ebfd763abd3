import { CONFIG_FILE } from "../config/config.js";
import type { Change } from "../facts/change.js";
import type { Context } from "../facts/context.js";
import { draftMessage, EVIDENCE_PLACEHOLDER } from "../message/complete.js";
import { evidenceIn, evidenceLevels } from "../message/evidence.js";
import { type Message, readMessage } from "../message/read.js";
import { fits } from "../rules/fitting.js";
import type { CommitFacts } from "../rules/rule.js";
import { type JudgeOptions, judge, type Verdict } from "./judge.js";
import { hasErrors, type Report } from "./report.js";

const REWRITTEN = ["category", "files", "evidence", "status", "task"];

/** The body without the fields that the draft writes anew: what stands above them, and the trailers below. */
function restOf({ lines, header, fields }: Message): string[] {
  const dropped = new Set<number>();
  for (const { line, lastLine } of fields.filter(({ name }) => REWRITTEN.includes(name)))
    for (let { number } = line; number <= lastLine.number; number++) dropped.add(number);
  return lines
    .filter(({ number }) => number > header.number && !dropped.has(number))
    .map(({ text }) => text.trimEnd())
    .join("\n")
    .split(/\n{2,}/)
    .map((paragraph) => paragraph.replace(/^\n|\n$/g, ""))
    .filter(Boolean);
}

/** `blank` stands for evidence that the author has not given. */
function draftFor(commit: CommitFacts, blank: string | undefined): string | undefined {
  const { message, finished, workFiles } = commit;
  const [fit, ...others] = fits(commit);
  const isGuess = finished.length === 0 && message.claim?.tasks[0] !== fit?.task.id;
  if (
    !fit ||
    others.length > 0 ||
    isGuess ||
    commit.isSquash ||
    commit.claims.some(({ source }) => source !== "header")
  )
    return undefined;
  const given = evidenceIn(message).map(({ value }) => value.replaceAll("\n", " "));
  const isEnough = Math.min(...evidenceLevels(message)) <= (fit.task.status === "Done" ? 3 : 4);
  const [header = "", fields = ""] = draftMessage(
    fit.task,
    fit.kind,
    workFiles,
    isEnough ? given.join("; ") : blank,
  ).split("\n\n");
  const tag = commit.tagFor(fit.list);
  const rest = restOf(message);
  const trailers = rest
    .at(-1)
    ?.split("\n")
    .every((line) => /^[\w-]+: /.test(line))
    ? rest.splice(-1)
    : [];
  // A subject of the author's own says something that the task's title does not.
  const subject = message.claim || message.subject === "" ? [] : [message.subject];
  return [
    tag === undefined ? header : `[${tag}] ${header}`,
    ...subject,
    ...rest,
    [fields, ...trailers].join("\n"),
  ].join("\n\n");
}

/** The ways out of a refusal. Each is judged before it is offered. */
export async function waysOut(
  context: Context,
  change: Change,
  verdict: Verdict,
  options: JudgeOptions = {},
): Promise<Pick<Report, "suggestion" | "notes">> {
  if (!hasErrors(verdict)) return { notes: [] };
  const passes = async (other: Change, config = verdict.config) =>
    !hasErrors(await judge(context, other, { ...options, config }));
  if (
    verdict.config !== context.config &&
    change.files?.includes(CONFIG_FILE) &&
    (await passes(change, context.config))
  ) {
    const why = "a commit is judged by its parent's config, and a pull request also by its base's";
    return {
      notes: [
        `the staged config would let this pass, but ${why}. Commit the config first: git commit -m "[Plan] Change the config" -- ${CONFIG_FILE}`,
      ],
    };
  }
  // A task's check writes the evidence, so it is asked for only if the message does not pass without.
  for (const draft of new Set(
    [undefined, EVIDENCE_PLACEHOLDER].map((blank) => verdict.commit && draftFor(verdict.commit, blank)),
  )) {
    const message = draft === undefined ? undefined : readMessage(draft.replace(EVIDENCE_PLACEHOLDER, "L1 (seen)"));
    if (message && (await passes({ ...change, message }))) return { notes: [], suggestion: draft };
  }
  return { notes: [] };
}
