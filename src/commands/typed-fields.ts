// The options of `add` and `edit`, as the keys of a task.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { CannotCheck } from "../base/errors.js";
import { isAbsolute } from "../base/path-set.js";
import { counted, quoted } from "../base/text.js";
import type { Context } from "../facts/context.js";
import type { AddRequest } from "../formats/adapter.js";
import { CATEGORIES } from "../formats/dtask/fields.js";
import { idNamed } from "../formats/dtask/invalid-fields.js";
import type { Ledger } from "../formats/dtask/ledger.js";
import { pathFromRoot } from "../snapshot/disk.js";
import type { Fields } from "./draft.js";
import { splitIds } from "./which-task.js";

const filled = (texts: readonly string[]) => texts.filter((text) => text.trim() !== "");

function blockerIds(ledger: Ledger, typed: readonly string[]): number[] {
  const ids = splitIds(typed).map((word) => {
    const id = idNamed(word);
    if (id === undefined) throw new CannotCheck(`--blocked-by: ${quoted(word)} is not an id`, "Write it as 3 or 3,4.");
    return id;
  });
  return [...new Set(ids)].filter((id) => ledger.statusOf(String(id)) !== "Done");
}

/** The ledger names files from the root. One that is plainly typed from the current folder is written that way too. */
function fromRoot({ root }: Context, path: string): string {
  const isFromHere = /^\.\.?[\\/]/.test(path) || (existsSync(path) && !existsSync(resolve(root, path)));
  return (isFromHere && !isAbsolute(path) && pathFromRoot(root, resolve(path))) || path;
}

function categoryNamed(typed: string): string {
  const known = CATEGORIES.find((each) => each === typed.trim().toLowerCase());
  if (!known) throw new CannotCheck(`unknown category ${quoted(typed)}`, `Use one of: ${CATEGORIES.join(", ")}`);
  return known;
}

/** One command is the check of the whole task. Several, or "manual", go one to each acceptance item. */
function checkNamed(typed: readonly string[]): string | string[] | undefined {
  const commands = filled(typed);
  return commands.length > 1 || commands[0] === "manual" ? commands : commands[0];
}

/** The keys whose options were given. An empty `--file` or `--verify` gives `undefined`. */
export function typedFields(context: Context, ledger: Ledger, request: AddRequest): Fields {
  const { title, description, category, acceptance, steps, blockedBy, files, verify = [] } = request;
  const paths = filled(files).map((path) => fromRoot(context, path));
  return {
    ...(title !== undefined && { title }),
    ...(description !== undefined && { description }),
    ...(acceptance.length > 0 && { acceptance }),
    ...(steps.length > 0 && { steps }),
    ...(category !== undefined && { category: categoryNamed(category) }),
    ...(blockedBy.length > 0 && { blocked_by: blockerIds(ledger, blockedBy) }),
    ...(files.length > 0 && { files_modified: paths.length > 0 ? paths : undefined }),
    ...(verify.length > 0 && { verify: checkNamed(verify) }),
  };
}

export function expectCheckForEachItem({ verify, acceptance }: Record<string, unknown>): void {
  if (!Array.isArray(verify) || !Array.isArray(acceptance) || verify.length === acceptance.length) return;
  throw new CannotCheck(
    `the task would have ${counted(verify.length, "check")} for ${counted(acceptance.length, "acceptance item")}`,
    'Give --verify once with a command, or once for each item with a command or "manual".',
  );
}
