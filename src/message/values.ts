import { type Status, statusNamed } from "../formats/dtask/states.js";
import { fieldsNamed, type MessageField } from "./fields.js";
import { plainText } from "./line.js";
import type { Claim, Message } from "./read.js";

const PLACEHOLDER = /^<[^<>]*>(?: \(<[^<>]*>\))?$/;

/** Whether a field holds more than the `<…>` that we print for people to replace. */
export function isFilled({ value }: MessageField): boolean {
  return value.trim() !== "" && !PLACEHOLDER.test(value.trim());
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

export function evidenceLevels({ fields }: Claim | Message): Set<number> {
  const levels = new Set<number>();
  for (const { value } of fieldsNamed(fields, "evidence")) {
    for (const [, from, to = from] of plainText(value).matchAll(/(?<![a-z\d])L([1-5])(?: ?[-–~] ?L([1-5]))?(?!\d)/gi)) {
      const ends = [Number(from), Number(to)];
      for (let level = Math.min(...ends); level <= Math.max(...ends); level++) levels.add(level);
    }
  }
  return levels;
}

/** The items of an `Acceptance:` field that are unticked or FAIL. */
export function unmetItems({ value }: MessageField): string[] {
  const items = plainText(value).split(/(?=\[[ xX✓✗]?\])/);
  return items
    .map((item) => item.replace(/\n[-*+] *$/, "").trim())
    .filter((item) => {
      // In lower case the word is a verdict only at the end: "must fail with 401" is not one.
      const verdict =
        /\b(?:pass|fail)(?:ed)?(?=[,;.]?$)/i.exec(item)?.[0] ?? item.match(/\b(?:PASS|FAIL)(?:ED)?\b/g)?.at(-1);
      const hasFailed = items.length === 1 && !item.startsWith("[") ? /\bFAIL/.test(item) : /^f/i.test(verdict ?? "");
      return hasFailed || /^\[[ ✗]?\]/.test(item);
    });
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
