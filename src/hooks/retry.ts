// After a refusal: keeps the message, and says how to try again.
import { copyFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { makeFolder } from "../base/files.js";
import { printable, shellWord } from "../base/text.js";
import type { Caller } from "../git/caller.js";
import { readCommitArguments } from "../git/command-line.js";
import { type Repository, stateFolder } from "../git/repository.js";

/** The options whose text is now in the kept message. */
const GIVES_MESSAGE = /^(?:-[mFte]|--(?:message|file|template|trailer|edit|no-edit))$/;
/** These do the same a second time. Any other option, such as -p or -C, may not. */
const REPEATABLE =
  /^(?:-[aiosSuqv]|--(?:all|include|only|amend|allow-empty|author|date|reset-author|cleanup|untracked-files|quiet|verbose|(?:no-)?(?:signoff|gpg-sign|status)))$/;

/** `ps` splits arguments at spaces, so its words can be trusted only if the sole value is the message, at the end. */
function sureArguments({ args, isRough }: Caller, message: string): string[] | undefined {
  if (!isRough || !args) return args;
  const end = args.findIndex((word) => /^(?:-[aiosqve]*m|--message)$/.test(word)) + 1 || args.length;
  const [before, rest] = [args.slice(0, end), args.slice(end)];
  const { options, paths } = readCommitArguments(before);
  if (paths.length > 0 || options.some(({ value }) => value !== undefined)) return undefined;
  return rest.length === 0 || rest.join(" ") === message.trim().split(/\s+/).join(" ") ? before : undefined;
}

/** The same commit, with the editor open on the kept message. Undefined unless it is sure to be the same. */
export function commandToRetry(caller: Caller, message: string, kept: string): string | undefined {
  const args = sureArguments(caller, message);
  if (!args) return undefined;
  const { options, paths } = readCommitArguments(args);
  const repeated = options.filter(({ name }) => !GIVES_MESSAGE.test(name));
  if (!repeated.every(({ name }) => REPEATABLE.test(name))) return undefined;
  const flags = repeated.map(({ name, value }) =>
    value === undefined ? name : `${name}${name.startsWith("--") ? "=" : ""}${value}`,
  );
  // In an editor, git would take a line such as "#12 is fixed" for a comment.
  if (process.env.GIT_EDITOR === ":" && /^#/m.test(message)) flags.push("--cleanup=scissors");
  const words = [...flags, "-e", "-F", kept, ...(paths.length > 0 ? ["--", ...paths] : [])];
  const command = `git commit ${words.map(shellWord).join(" ")}`;
  return printable(command) === command ? command : undefined;
}

/** Copies the message, as git's own copy is overwritten by the next try. Returns the line that says so. */
export function keepForRetry(repository: Repository, caller: Caller, file: string, message: string): string {
  const copy = join(stateFolder(repository), "refused-message");
  makeFolder(stateFolder(repository));
  copyFileSync(file, copy);
  // Hooks run at the top of the worktree, and GIT_PREFIX is where the user is.
  const kept = relative(join(repository.root, process.env.GIT_PREFIX ?? ""), copy).replaceAll(sep, "/");
  const command = commandToRetry(caller, message, kept);
  if (command) return `Your message is kept. To edit it and try again: ${command}`;
  const options = `-e -F ${shellWord(kept)}`;
  return caller.command === "merge"
    ? `Your message is kept. To edit it and finish the merge, give git commit the options ${options}`
    : `Your message is kept. To edit it, repeat your command with this in place of the message: ${options}`;
}
