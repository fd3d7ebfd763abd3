import { fieldsNamed, fromFields, type MessageField } from "./fields.js";
import { withAsciiMarks } from "./line.js";
import { isFilled } from "./values.js";

const LEVELS = /(?<![a-z\d])L([1-5])(?: ?[-–~] ?L([1-5]))?(?!\d)/gi;

/** The `Evidence:` lines that say more than a level. */
export const evidenceIn = fromFields((fields) => {
  const saysWhat = ({ value }: MessageField) =>
    /[A-Za-z\d\u00c0-\u1fff\u3040-\ud7ff]/.test(withAsciiMarks(value).replace(LEVELS, ""));
  return fieldsNamed(fields, "evidence").filter((field) => isFilled(field) && saysWhat(field));
});

export const evidenceLevels = fromFields((fields): ReadonlySet<number> => {
  const levels = new Set<number>();
  for (const { value } of evidenceIn({ fields })) {
    for (const [, from, to = from] of withAsciiMarks(value).matchAll(LEVELS)) {
      const ends = [Number(from), Number(to)];
      for (let level = Math.min(...ends); level <= Math.max(...ends); level++) levels.add(level);
    }
  }
  return levels;
});

/** Whether an `Evidence:` value says that the hook ran a check. Anyone can type it, so `verify` trusts none. */
export function isProven(value: string): boolean {
  return /^L3 \(dtask-lint ran `.*`: passed\)$/.test(value.trim());
}

// Evidence also tells what the product refuses ("unverified users get a 403"), so the words must be about the check.
const CHECK = `(?:tests?|specs?|cases?|checks?|suite|build|ci|L[1-3])`;
const END = String.raw`(?=\s{0,8}(?:$|[,.;:)(。、–—-])| (?:yet|here|locally|because|as|due|but|and|on|in|so|it|them)\b)`;
const anyOf = (...sources: string[]) => new RegExp(sources.join("|"), "i");

const NOT_RUN = anyOf(
  String.raw`^\W{0,8}(?:L\d\W{0,8})?(?:none|nothing|n/a|tbd|todo|pending|skipped|assumed|无|暂无)${END}`,
  String.raw`(?:\bnot|n't|\bnever|\bunable to) (?:been |yet |be |able to |actually ){0,3}(?:run|ran|test(?:ed)?|execute[d]?|verif(?:y|ied)|check(?:ed)?)(?:${END}| (?:the |any |npm )?${CHECK}\b)`,
  String.raw`\bun(?:tested|verified)${END}|\bno tests?(?: (?:were|was))? (?:run|ran|found|yet|written)`,
  String.raw`(?<!\d )\b${CHECK}(?: were| was| are|:)? (?:skipped|pending|disabled|todo)${END}`,
  String.raw`\b(?:should|would|will|expected to) (?:all )?(?:pass|work)${END}|\b(?:will|to be) (?:run|test|verif|add)\w* (?:[\w ]{1,20} )?later`,
  `(?:未|没有?|待)(?:运行|执行|测试|验证|跑)(?:测试|过)?${END}|应该(?:能|可以)?通过`,
);
const FAILED = anyOf(
  String.raw`(?<![\d.#])[1-9]\d{0,8} (?:${CHECK} )?(?:(?:are|is|still) ){0,2}fail(?:s|ed|ing|ures?)?(?:${END}| \d| ${CHECK}\b| out of| ?[|/])`,
  String.raw`\bfail(?:s|ed|ing|ures?)? ?[:=] ?[1-9]|(?<![\d.])0 (?:tests? )?pass`,
  String.raw`(?<!(?:\b0|\bno|zero) )\b${CHECK}:? (?:(?:are|is|still) ){0,2}(?:red|fail(?:s|ed|ing)?)${END}`,
  String.raw`\b${CHECK} (?:do|does|did)(?: not|n't) pass|[1-9]\d{0,8} ?个?(?:测试|用例)?失败${END}|测试(?:失败|未通过|不通过)${END}`,
);
// Those two take longer to compile than all the rules take to run, and each of their matches has one of these words.
const DOUBTFUL =
  /\bno|n't|n\/a|never|\bun|tbd|todo|pending|skipped|assumed|disabled|ould|will|expected|to be|fail|red\b|\b0 |[无未没待不]|应该|失败/i;
// "3 failed before, all pass now" tells of a fix.
const MENDED =
  /\bnow,? (?:all |\d+ )?(?:pass|green)|\bpass(?:es|ing)? (?:now|after)|\b(?:before|without) (?:the|this) (?:fix|change)|\bthen (?:all |\d+ )?(?:pass|green)|现已|已修复|修复后/i;

/** The `Evidence:` line that says itself that the check was not run, or failed. */
export const admissionIn = fromFields((fields) =>
  evidenceIn({ fields }).find(({ value }) => {
    const text = isProven(value) ? "" : withAsciiMarks(value);
    return DOUBTFUL.test(text) && (NOT_RUN.test(text) || (FAILED.test(text) && !MENDED.test(text)));
  }),
);
