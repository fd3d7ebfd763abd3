import { fieldsNamed, fromFields, type MessageField } from "./fields.js";
import { withAsciiMarks } from "./line.js";

const MOST_ITEMS = 200;
const BOX = /^\[[ xX✓✔✅✗✘❌~?!/-]?\]/u;
const NEXT_BOX = new RegExp(`(?<!\\w(?=\\[\\]))(?=${BOX.source.slice(1)})`, "u");
const TICK = /^\[[xX✓✔✅]\]/u;
const VERDICTS = "PASS(?:ED)?|FAIL(?:ED)?|SKIPPED|TODO|PENDING|PARTIAL|UNTESTED|NOT (?:RUN|MET|TESTED|DONE)";
const SHOUTED = new RegExp(`\\b(?:${VERDICTS})\\b|[✅❌✗✘]|[未不]通过`, "gu");
// In lower case a word is a verdict only at the end: "must fail with 401" is not one.
const AT_THE_END = new RegExp(
  `\\b(?:pass|fail)(?:ed)?(?=[,;.]?$)|(?<=-\\d{1,4}\\W{1,3})(?:${VERDICTS})(?=[,;.)]?$)`,
  "i",
);
const NEXT_NAME = /(?=\b(?:GWT|AC)-?\d)/i;
const NAMED_AS_PASSED = /^(?:GWT|AC)-?\d+\W{1,3}PASS/i;
// A number that a word follows is a count, as in "GWT-1 - 3 retries".
const NUMBERED =
  /(?:\b(?:GWT|AC)[- #]?|^(?:\[.?\] ?)?item[- #]?|^(?:\[.?\] ?)#?(?=\d+(?:[-–~.):]|\s*(?:PASS|$))))(\d{1,4})((?: ?[-–~/,&] ?(?:(?:GWT|AC)-?\d{1,4}|\d{1,4}(?! (?!pass|ok|all|and|met|stated)[a-z]))(?!\d))*)/gi;

function itemsOf({ value }: MessageField): string[] {
  return withAsciiMarks(value)
    .split(NEXT_BOX)
    .map((item) => item.replace(/\n[-*+] *$/, "").trim());
}

function hasBadVerdict(text: string): boolean {
  // What follows "GWT-1 PASS" is a note, such as "the TODO list loads".
  const verdict = AT_THE_END.exec(text)?.[0] ?? (NAMED_AS_PASSED.test(text) ? "PASS" : text.match(SHOUTED)?.at(-1));
  return verdict !== undefined && !/^(?:pass|✅)/i.test(verdict);
}

export function unmetItems(field: MessageField): string[] {
  return itemsOf(field).filter(
    (item) => (BOX.test(item) && !TICK.test(item)) || item.split(NEXT_NAME).some((part) => hasBadVerdict(part.trim())),
  );
}

/** The first `Acceptance:` field with items that are not ticked or did not pass, and those items. */
export const unmetIn = fromFields((fields) =>
  fieldsNamed(fields, "acceptance")
    .map((field) => ({ field, items: unmetItems(field) }))
    .find(({ items }) => items.length > 0),
);

/** "GWT-1", "GWT-1~3" and "GWT-1/2" as numbers. */
function numbersIn(item: string): Set<number> {
  const numbers = new Set<number>();
  for (const [, first, rest = ""] of item.matchAll(NUMBERED)) {
    let previous = Number(first);
    numbers.add(previous);
    for (const [, mark = "", digits] of rest.matchAll(/([-–~/,&])\D*(\d+)/g)) {
      const last = Number(digits);
      if (/[-–~]/.test(mark)) while (++previous < Math.min(last, MOST_ITEMS)) numbers.add(previous);
      numbers.add(last);
      previous = last;
    }
  }
  return numbers;
}

/**
 * The numbers of the acceptance items that these fields report on: by name, as "2/2", or else one for each box. Undefined for
 * prose such as "all pass".
 */
export function reportedItems(fields: readonly MessageField[]): Set<number> | undefined {
  const items = fields.flatMap(itemsOf);
  const boxes = items.filter((item) => BOX.test(item));
  if (items.some((item) => /^(?:\[.\] ?)?(?:all\b|both\b|全部|所有)(?! (?:\w+ )?(?:but|except))/i.test(item)))
    return undefined;
  const [, met] = /^(?:\[.\] ?)?(\d{1,4}) ?(?:\/|of) ?\d{1,4}\b/.exec(items.join(" ").trim()) ?? [];
  if (met !== undefined && boxes.length < 2)
    return new Set(Array.from({ length: Number(met) }, (_, index) => index + 1));
  const unnamed = boxes.filter((box) => numbersIn(box).size === 0).length;
  const numbers = new Set<number>();
  for (const item of items) for (const number of numbersIn(item)) numbers.add(number);
  for (let [number, left] = [1, unnamed]; left > 0; number++) {
    if (!numbers.has(number)) left--;
    numbers.add(number);
  }
  return numbers.size > 0 ? numbers : undefined;
}
