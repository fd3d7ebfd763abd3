import type { Example, RuleInfo } from "../base/rule.js";

export function describeLevel({ level, strict }: RuleInfo): string {
  return `${level === "warn" ? "warning" : level}${strict ? " (strict: error)" : ""}`;
}

const indented = (text: string) =>
  text
    .trimEnd()
    .split("\n")
    .map((line) => (line === "" ? "" : `  ${line}`));

/** An example's files and message as plain lines. Tasks show only the fields that matter. */
function describeFiles({ tasks, files = {}, unstaged = {}, message }: Example): string[] {
  const describeFile =
    (note: string) =>
    ([path, text]: [string, string | null]) =>
      text === null
        ? [`${path} is deleted`]
        : text === "…"
          ? [`${path} is changed${note}`]
          : [`${path}${note}:`, ...indented(text)];
  const spaced = (task: unknown) =>
    JSON.stringify(task, null, 1)
      .replace(/([[{])\n */g, "$1")
      .replace(/\n *([\]}])/g, "$1")
      .replace(/\n */g, " ");
  return [
    ...(tasks?.length ? ["tasks:", ...tasks.flatMap((task) => indented(spaced(task)))] : []),
    ...Object.entries(files).flatMap(describeFile("")),
    ...Object.entries(unstaged).flatMap(describeFile(", not staged")),
    ...(message === undefined ? [] : ["message:", ...indented(message)]),
  ];
}

/** The parts of a rule's example, each with its heading. */
export function describeExample({ example }: RuleInfo): [heading: string, lines: string[]][] {
  const parts: [string, Example | undefined][] = [
    ["Before", example.before],
    ["Wrong", example.wrong],
    ["Right", example.right],
  ];
  return parts.flatMap(([heading, example]) => (example ? [[heading, describeFiles(example)]] : []));
}
