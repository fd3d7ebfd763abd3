import type { MessageField } from "./fields.js";
import { plainText } from "./line.js";

const WIDEST_RANGE = 1000;
const NUMBERED =
  /(?:\b(?:GWT|AC|item)[- #]?|^(?:\[.?\] ?)#?(?=\d+(?:[-–~.):]|\s*(?:PASS|$))))(\d{1,4})((?: ?[-–~/,&] ?(?:GWT|AC)?-?\d{1,4}(?!\d))*)/gi;

function itemsOf({ value }: MessageField): string[] {
  return plainText(value)
    .split(/(?=\[[ xX✓✗]?\])/)
    .map((item) => item.replace(/\n[-*+] *$/, "").trim());
}

/** The items of an `Acceptance:` field that are unticked or FAIL. */
export function unmetItems(field: MessageField): string[] {
  const items = itemsOf(field);
  return items.filter((item) => {
    // In lower case the word is a verdict only at the end: "must fail with 401" is not one.
    const verdict =
      /\b(?:pass|fail)(?:ed)?(?=[,;.]?$)/i.exec(item)?.[0] ?? item.match(/\b(?:PASS|FAIL)(?:ED)?\b/g)?.at(-1);
    const hasFailed = items.length === 1 && !item.startsWith("[") ? /\bFAIL/.test(item) : /^f/i.test(verdict ?? "");
    return hasFailed || /^\[[ ✗]?\]/.test(item);
  });
}

/** "GWT-1", "GWT-1~3" and "GWT-1/2" as numbers. */
function numbersIn(item: string): number[] {
  return [...item.matchAll(NUMBERED)].flatMap(([, first = "", rest = ""]) => {
    const numbers = [Number(first)];
    for (const [, mark = "", digits] of rest.matchAll(/([-–~/,&])\D*(\d+)/g)) {
      const from = /[-–~]/.test(mark) ? (numbers.at(-1) as number) + 1 : Number(digits);
      for (let number = from; number <= Math.min(Number(digits), from + WIDEST_RANGE); number++) numbers.push(number);
    }
    return numbers;
  });
}

/**
 * The numbers of the acceptance items that these fields report on: by name, as "2/2", or else one for each box. Undefined for
 * prose such as "all pass".
 */
export function reportedItems(fields: readonly MessageField[]): Set<number> | undefined {
  const items = fields.flatMap(itemsOf);
  const boxes = items.filter((item) => /^\[.?\]/.test(item));
  const named = items.flatMap(numbersIn);
  if (items.some((item) => /^(?:\[.\] ?)?(?:all\b|both\b|全部|所有)/i.test(item))) return undefined;
  const [, met] = /^(?:\[.\] ?)?(\d{1,4}) ?(?:\/|of) ?\d{1,4}\b/.exec(items.join(" ").trim()) ?? [];
  if (met !== undefined && boxes.length < 2)
    return new Set(Array.from({ length: Number(met) }, (_, index) => index + 1));
  const unnamed = boxes.filter((box) => numbersIn(box).length === 0).length;
  const numbers = new Set(named);
  for (let [number, left] = [1, unnamed]; left > 0; number++) {
    if (!numbers.has(number)) left--;
    numbers.add(number);
  }
  return numbers.size > 0 ? numbers : undefined;
}
