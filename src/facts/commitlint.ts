import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import type * as Core from "@commitlint/core";
import { CannotCheck, errorCode } from "../base/errors.js";
import { shown } from "../base/text.js";
import { memoized } from "../base/values.js";
import { mainCheckout, type Repository } from "../git/repository.js";
import type { Message } from "../message/read.js";
import type { CommitFacts } from "../rules/rule.js";

// Each of these depends on commitlint's load and lint. pnpm lets a package be found only from one that depends on it.
const WAYS_IN = [["@commitlint/core"], ["@commitlint/cli"], ["commitlint/package.json", "@commitlint/cli"]];

/** commitlint comes from the user's install: this worktree's, or else the main checkout's. Throws if there is none. */
export function findCommitlint(repository: Repository): { require: NodeJS.Require; cwd: string } {
  for (const cwd of [repository.root, mainCheckout(repository) ?? []].flat()) {
    for (const names of WAYS_IN) {
      try {
        const from = names.reduce((path, name) => createRequire(path).resolve(name), join(cwd, "package.json"));
        return { require: createRequire(from), cwd };
      } catch (error) {
        if (errorCode(error) !== "MODULE_NOT_FOUND") throw error;
      }
    }
  }
  const fix = existsSync(join(repository.root, ".pnp.cjs"))
    ? "Under Plug'n'Play, let commitlint's own hook run it: dtask-lint init --untagged allow"
    : "Install it: npm install --save-dev @commitlint/core@20";
  throw new CannotCheck(
    '"untagged: commitlint" needs @commitlint/core or @commitlint/cli, which is not installed',
    fix,
  );
}

const linterOf = memoized(async (repository: Repository) => {
  const { require, cwd } = findCommitlint(repository);
  const load: typeof Core.load = require("@commitlint/load").default;
  const lint: typeof Core.lint = require("@commitlint/lint").default;
  const config = await load({}, { cwd }).catch((error: Error) => {
    throw new CannotCheck(`the commitlint config does not load: ${shown(error.message, 300)}`);
  });
  if (Object.keys(config.rules).length === 0) {
    const fix = 'Add a commitlint.config.js with rules, or set "untagged: allow" in dtask-lint.yaml.';
    throw new CannotCheck('"untagged: commitlint" is set, but commitlint finds no rules here', fix);
  }
  const { rules, plugins, ignores, parserPreset } = config;
  const parserOpts = parserPreset?.parserOpts as NonNullable<Parameters<typeof lint>[2]>["parserOpts"];
  // Its default ignores go by wording ("Revert …", "Merge …"). Real reverts and merges never get here.
  return (text: string) => lint(text, rules, { plugins, ignores, parserOpts, defaultIgnores: false });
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
