import { draftMessage, EVIDENCE_PLACEHOLDER } from "../message/complete.js";
import { fieldsNamed } from "../message/fields.js";
import { evidenceLevels, isFilled } from "../message/values.js";
import { fits } from "../rules/fitting.js";
import type { Verdict } from "./judge.js";

/** Rules that another message can satisfy, with the same files. */
const WORDING = /^message\/(?!fixup|acceptance)/;

/** The message that would pass, when the message is all that is wrong and one task fits the commit. */
export function suggestMessage({ commit, ofFiles, ofStep }: Verdict): string | undefined {
  const errors = [...ofFiles, ...ofStep].filter(({ severity }) => severity === "error");
  if (!commit || commit.isSquash || errors.length === 0 || !errors.every(({ rule }) => WORDING.test(rule)))
    return undefined;
  const [fit, ...others] = fits(commit);
  const { claim } = commit.message;
  const isGuess = commit.finished.length === 0 && claim?.tasks[0] !== fit?.task.id;
  if (!fit || others.length > 0 || isGuess) return undefined;

  const given = fieldsNamed(commit.message.fields, "evidence")
    .filter(isFilled)
    .map(({ value }) => value.replaceAll("\n", " "));
  const best = Math.min(...evidenceLevels(commit.message));
  const isEnough = best <= (fit.task.status === "Done" ? 3 : 4);
  return draftMessage(fit.task, fit.kind, commit.workFiles, isEnough ? given.join("; ") : EVIDENCE_PLACEHOLDER);
}
