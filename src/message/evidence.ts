import { fieldsNamed, type MessageField } from "./fields.js";
import { plainText } from "./line.js";
import { isFilled } from "./values.js";

const LEVELS = /(?<![a-z\d])L([1-5])(?: ?[-–~] ?L([1-5]))?(?!\d)/gi;

/** The `Evidence:` lines that say more than a level. */
export function evidenceIn({ fields }: { fields: readonly MessageField[] }): MessageField[] {
  const saysWhat = ({ value }: MessageField) =>
    /[a-z\d\u00c0-\u1fff\u3040-\ud7ff]/i.test(plainText(value).replace(LEVELS, ""));
  return fieldsNamed(fields, "evidence").filter((field) => isFilled(field) && saysWhat(field));
}

export function evidenceLevels(claim: { fields: readonly MessageField[] }): Set<number> {
  const levels = new Set<number>();
  for (const { value } of evidenceIn(claim)) {
    for (const [, from, to = from] of plainText(value).matchAll(LEVELS)) {
      const ends = [Number(from), Number(to)];
      for (let level = Math.min(...ends); level <= Math.max(...ends); level++) levels.add(level);
    }
  }
  return levels;
}

/** Whether an `Evidence:` value says that the hook ran a check. Anyone can type it, so `verify` trusts none. */
export function isProven(value: string): boolean {
  return /^L3 \(dtask-lint ran `.*`: passed\)$/.test(value.trim());
}

const NOT_RUN = [
  /^\W*(?:L\d\W*)?(?:none|nothing|n\/a|tbd|todo|pending|skipped|无|暂无)(?=$|\s*[,.;:)(，。-])/i,
  /(?:\bnot|n't|\bnever) (?:been |yet |be |able to )?(?:run|ran|test|execut|verif|check)|\bun(?:tested|verified)\b/i,
  /\bno tests?(?: (?:were|was))? (?:run|ran|found|yet)|(?:未|没有?)(?:运行|执行|测试|验证|跑)/i,
];
const FAILED = [
  /(?<![\d.#])[1-9]\d{0,8} (?:(?:tests?|specs?|cases?|checks?) )?(?:(?:are|is|still) )?fail(?:s|ed|ing|ures?)?\b/i,
  /\bfail(?:s|ed|ing|ures?)? ?[:=] ?[1-9]|(?<![\d.])0 (?:tests? )?pass|\btests? (?:are |is )?(?:still )?(?:red|failing)\b/i,
  /[1-9]\d{0,8} ?个?(?:测试|用例)?失败|测试(?:失败|未通过)/,
];
// "3 failed before, all pass now" tells of a fix.
const MENDED =
  /\bnow (?:all )?(?:pass|green)|\bpass(?:es|ing)? now|\bbefore (?:the|this) (?:fix|change)|现已|已修复|修复后/i;

/** Whether evidence says itself that the check was not run, or failed. */
export function admitsFailure({ value }: MessageField): boolean {
  const text = isProven(value) ? "" : plainText(value);
  return NOT_RUN.some((words) => words.test(text)) || (FAILED.some((words) => words.test(text)) && !MENDED.test(text));
}
