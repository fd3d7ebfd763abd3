import { type Status, statusNamed } from "../model/status.js";
import { fieldsNamed, type MessageField } from "./fields.js";
import { plainText } from "./line.js";
import type { Claim, Message } from "./read.js";

const PLACEHOLDER = /^<[^<>]*>$|<(?:level|what you ran and saw|their name)>/;

/** Whether a field holds more than the `<…>` that we print for people to replace. */
export function isFilled({ value }: MessageField): boolean {
  return value.trim() !== "" && !PLACEHOLDER.test(value.trim());
}

/** Whom the message names under `Approved-by:`. */
export function approverIn({ fields }: Message): string | undefined {
  return fieldsNamed(fields, "approved-by").find(isFilled)?.value;
}

/** The claim's `Status:` line. Of several, the first that names a status: the others are prose. */
export function statusField({ fields }: Claim): { field: MessageField; status: Status | undefined } | undefined {
  const read = fieldsNamed(fields, "status").map((field) => {
    const word = /^[*`]*((?:in[ _-]?)?[a-z]+)/i.exec(plainText(field.value))?.[1];
    return { field, status: statusNamed(word) };
  });
  return read.find(({ status }) => status !== undefined) ?? read[0];
}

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
    const [lead = "", rule = ""] = /^([\w/-]*)[\s:,–—-]*/.exec(plainText(field.value)) ?? [];
    return { rule: rule.toLowerCase(), reason: field.value.slice(lead.length), field };
  });
}
