import type { Finding } from "./base/finding.js";
import { printable } from "./base/text.js";
import type { Config } from "./config/config.js";
import { contextFor } from "./facts/context.js";
import { findRepository } from "./git/repository.js";
import { judgeMessageAlone, MESSAGE_ALONE_RULES } from "./judge/message-alone.js";
import { messageFrom } from "./select/message-file.js";
import { DiskSnapshot } from "./snapshot/disk.js";

type RuleFunction = (parsed: { raw?: string | null }) => Promise<[boolean, string]>;

export interface CommitlintConfig {
  plugins: { rules: Record<string, RuleFunction> }[];
  rules: Record<string, [level: 0 | 1 | 2, when: "always"]>;
}

const SCISSORS = /^\S+ -{24} >8 -{24}\r?$/m;

let config: Promise<Config> | undefined;
let last: { raw: string; findings: Promise<Finding[]> } | undefined;

async function repositoryConfig(): Promise<Config> {
  const root = findRepository(process.cwd())?.root ?? process.cwd();
  return (await contextFor(undefined, new DiskSnapshot(root))).config;
}

/** commitlint calls each rule by itself, with the same message. `raw` still holds comments and the diff of `commit -v`. */
function findingsOf(raw: string): Promise<Finding[]> {
  config ??= repositoryConfig();
  if (last?.raw !== raw) {
    const message = messageFrom(Buffer.from(raw.split(SCISSORS, 1)[0] ?? ""));
    last = { raw, findings: config.then((settings) => judgeMessageAlone(message, settings)) };
  }
  return last.findings;
}

function ruleFor(id: string): RuleFunction {
  return async ({ raw }) => {
    const errors = (await findingsOf(raw ?? "")).filter(({ rule, severity }) => rule === id && severity === "error");
    const lines = errors.flatMap(({ message, fix }) => [message, ...(fix?.split("\n") ?? [])]);
    return [errors.length === 0, lines.map(printable).join("\n    ")];
  };
}

/** The rules that need only the message, as a commitlint config. Export it, or spread it into your own. */
const shareable: CommitlintConfig = {
  plugins: [{ rules: Object.fromEntries(MESSAGE_ALONE_RULES.map((id) => [id, ruleFor(id)])) }],
  rules: Object.fromEntries(MESSAGE_ALONE_RULES.map((id) => [id, [2, "always"]])),
};

export default shareable;
