import { createRequire } from "node:module";
import { join } from "node:path";
import type * as Core from "@commitlint/core";
import { CannotCheck, errorCode } from "../base/errors.js";
import { shown } from "../base/text.js";
import { memoized } from "../base/values.js";
import { mainCheckout, type Repository } from "../git/repository.js";
import type { Message } from "../message/read.js";
import type { CommitFacts } from "../rules/rule.js";

/** It is an optional peer, so it comes from the user's install: this worktree's, or else the main checkout's. */
function findCore(repository: Repository): { core: typeof Core; cwd: string } {
  for (const cwd of [repository.root, mainCheckout(repository)]) {
    try {
      if (cwd !== undefined) return { core: createRequire(join(cwd, "package.json"))("@commitlint/core"), cwd };
    } catch (error) {
      if (errorCode(error) !== "MODULE_NOT_FOUND") throw error;
    }
  }
  const fix = "Install it: npm install --save-dev @commitlint/core@20";
  throw new CannotCheck('"untagged: commitlint" needs @commitlint/core, which is not installed', fix);
}

const linterOf = memoized(async (repository: Repository) => {
  const { core, cwd } = findCore(repository);
  const config = await core.load({}, { cwd }).catch((error: Error) => {
    throw new CannotCheck(`the commitlint config does not load: ${shown(error.message, 300)}`);
  });
  if (Object.keys(config.rules).length === 0) {
    const fix = 'Add a commitlint.config.js with rules, or set "untagged: allow" in dtask-lint.yaml.';
    throw new CannotCheck('"untagged: commitlint" is set, but commitlint finds no rules here', fix);
  }
  const { rules, plugins, ignores, parserPreset } = config;
  const parserOpts = parserPreset?.parserOpts as NonNullable<Parameters<typeof core.lint>[2]>["parserOpts"];
  // Its default ignores go by wording ("Revert …", "Merge …"). Real reverts and merges never get here.
  return (text: string) => core.lint(text, rules, { plugins, ignores, parserOpts, defaultIgnores: false });
});

/** What the repository's own commitlint config says of a message. */
export async function askCommitlint(repository: Repository, message: Message): Promise<CommitFacts["commitlint"]> {
  const text = message.lines
    .map((line) => line.text)
    .join("\n")
    .trim();
  if (text === "") return [{ message: "the message is empty", isWarning: false }];
  const { errors, warnings } = await (await linterOf(repository))(text);
  return [...errors, ...warnings].map((each) => ({
    message: `${each.message} [${each.name}]`,
    isWarning: warnings.includes(each),
  }));
}
