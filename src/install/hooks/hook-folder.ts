import { rmSync } from "node:fs";
import { join } from "node:path";
import { readDiskFile } from "../../snapshot/disk.js";
import { asBlock, findBlock, HASH_MARKS } from "../block.js";
import { entryAt, writeScript } from "../files.js";
import { keepHooks, keptHookLines, restoreHooks } from "./kept-hooks.js";
import { FINDER, finderLines, GIT_HOOKS, hookLines, type Origin, SHEBANG } from "./scripts.js";

/** A folder with one script for each hook: git's own, or husky's. */
export interface HookFolder {
  path: string;
  /** Husky runs each file with sh, whatever its mode and its first line. */
  isHusky: boolean;
}

const SHELL = /^#! ?\S*\/(?:env +(?:-S +)?)?(?:ba|da|a|k|z)?sh\b/;
// Husky 8's line runs the whole script again, so ours go below it.
const HEAD = /^(?:#!.*\n?)?(?:\n*\. .*husky\.sh"?\n)?/;
const HAD_CRLF = "# This file had CRLF line breaks, which sh cannot read. dtask-lint uninstall puts them back.\n";
const HAD_NO_BREAK = "# This file ended above.\n";

export const hookNames = (isHusky: boolean) => (isHusky ? [...GIT_HOOKS, "post-checkout"] : GIT_HOOKS);

export function hasOurLines(path: string): boolean {
  return readDiskFile(path)?.text.includes(HASH_MARKS[0]) ?? false;
}

function canTakeOurLines(path: string, isHusky: boolean): boolean {
  const entry = entryAt(path);
  const source = entry?.isFile() ? readDiskFile(path) : undefined;
  if (!entry || !source?.isUtf8) return !entry;
  const { text } = source;
  if (isHusky || hasOurLines(path)) return true;
  const isSwitchedOn = process.platform === "win32" || (entry.mode & 0o100) !== 0;
  const hasMixedBreaks = text.includes("\r\n") && /(?<!\r)\n/.test(text);
  return isSwitchedOn && !hasMixedBreaks && (SHELL.test(text) || !text.includes("#!"));
}

function withoutOurLines(path: string, text: string): string {
  const block = findBlock(path, text);
  if (!block) return text;
  const lines = text.slice(block.start, block.end);
  const rest = text.slice(0, block.start - (lines.includes(HAD_NO_BREAK) ? 1 : 0)) + text.slice(block.end);
  return lines.includes(HAD_CRLF) ? rest.replace(/\r?\n/g, "\r\n") : rest;
}

/** Ours go first, as a hook may end in `exit` or `exec`. A block that the user has moved stays where it is. */
function withOurLines(path: string, text: string, lines: string): string {
  const clean = text.replaceAll("\r\n", "\n");
  const old = findBlock(path, clean);
  const at = HEAD.exec(clean)?.[0].length ?? 0;
  const { start, end } = old ?? { start: at, end: at };
  const gap = !old && at > 0 && clean[at - 1] !== "\n" ? "\n" : "";
  const had = (note: string, isSo: boolean) => (isSo || clean.slice(start, end).includes(note) ? note : "");
  const notes = had(HAD_CRLF, !old && clean !== text) + had(HAD_NO_BREAK, gap !== "");
  return clean.slice(0, start) + gap + asBlock(notes + lines) + clean.slice(end);
}

/** Returns whether anything changed. */
export function addHooks(origin: Origin, { path, isHusky }: HookFolder): boolean {
  const names = hookNames(isHusky);
  // They move together, as one may be a link to another.
  if (!names.every((name) => canTakeOurLines(join(path, name), isHusky))) {
    const isTheirs = (hook: string) => entryAt(hook) && (entryAt(hook)?.isSymbolicLink() || !hasOurLines(hook));
    const theirs = names.filter((name) => isTheirs(join(path, name)));
    keepHooks(path, theirs, [...names, FINDER]);
  }
  let isChanged = writeScript(join(path, FINDER), finderLines(origin), 0o644);
  for (const name of names) {
    const hook = join(path, name);
    const lines = hookLines(origin, name) + keptHookLines(path, name, isHusky);
    const text = withOurLines(hook, readDiskFile(hook)?.text ?? (isHusky ? "" : SHEBANG), lines);
    if (writeScript(hook, text, entryAt(hook)?.mode ?? (isHusky ? 0o644 : 0o755))) isChanged = true;
  }
  return isChanged;
}

/** Returns whether anything of ours was there. */
export function removeHooks(folder: HookFolder): boolean {
  const hooks = hookNames(folder.isHusky)
    .map((name) => join(folder.path, name))
    .filter((hook) => entryAt(hook)?.isFile() && hasOurLines(hook));
  for (const hook of hooks) {
    const text = withoutOurLines(hook, readDiskFile(hook)?.text ?? "");
    if (text === "" || text === SHEBANG) rmSync(hook);
    else writeScript(hook, text, entryAt(hook)?.mode);
  }
  const hadFinder = entryAt(join(folder.path, FINDER)) !== undefined;
  rmSync(join(folder.path, FINDER), { force: true });
  restoreHooks(folder.path);
  return hadFinder || hooks.length > 0;
}
