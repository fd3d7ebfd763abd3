import { fieldsNamed, fromFields, type MessageField, statusIn } from "./fields.js";
import { withAsciiMarks } from "./line.js";
import type { Claim, Message } from "./read.js";

const PLACEHOLDER = /^<[^<>]*>$|<(?:level|what you ran and saw|their name)>/;
const NOBODY =
  /^(?:[^\p{L}\d]*|none|no ?one|nobody|n\/?a|no|not yet|pending|tbd|todo|self|me|myself|无|暂无|待定)\.?$/iu;

/** Whether a field holds more than the `<…>` that we print for people to replace. */
export function isFilled({ value }: MessageField): boolean {
  return value.trim() !== "" && !PLACEHOLDER.test(value.trim());
}

/** Whom the message names under `Approved-by:`. */
export function approverIn({ fields }: Message): string | undefined {
  return fieldsNamed(fields, "approved-by").find((field) => isFilled(field) && !NOBODY.test(field.value))?.value;
}

/** The claim's `Status:` line. Of several, the first that names a status: the others are prose. */
export const statusField = fromFields((fields) => {
  const read = fieldsNamed(fields, "status").map((field) => ({ field, status: statusIn(withAsciiMarks(field.value)) }));
  return read.find(({ status }) => status !== undefined) ?? read[0];
});

/** Where a completed or ahead claim says that the task now stands. */
export function claimedStatus(claim: Claim): "Done" | "InReview" | undefined {
  if (claim.kind === "ahead") return "InReview";
  if (claim.kind !== "completed") return undefined;
  return statusField(claim)?.status === "InReview" ? "InReview" : "Done";
}

export interface Waiver {
  rule: string;
  reason: string;
  field: MessageField;
}

export function waiversIn({ fields }: Message): Waiver[] {
  return fieldsNamed(fields, "waive").map((field) => {
    const [lead = "", rule = ""] = /^([\w/-]*)[\s:,–—-]*/.exec(withAsciiMarks(field.value)) ?? [];
    return { rule: rule.toLowerCase(), reason: field.value.slice(lead.length), field };
  });
}
