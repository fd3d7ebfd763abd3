import { readFileSync } from "node:fs";
import { CannotCheck } from "../base/errors.js";
import { Source } from "../base/source.js";
import { shown } from "../base/text.js";
import { abbreviates, type CommitOption } from "../git/command-line.js";
import { type Repository, readSettings } from "../git/repository.js";
import { checkMessageSize, type Message, readMessage } from "../message/read.js";

const SCISSORS = " ------------------------ >8 ------------------------";

export interface MessageFile {
  message: Message;
  /** What git will cut off: the scissors line and the diff below it. */
  rest: Buffer;
}

export function messageFrom(bytes: Buffer, options: { file?: string; comment?: string } = {}): Message {
  checkMessageSize(bytes.length);
  const source = new Source(options.file ?? "the message", bytes);
  if (!source.isUtf8)
    throw new CannotCheck(`${shown(source.path, 200)} is not UTF-8 text`, "Set your editor to save UTF-8.");
  return readMessage(source.text, options);
}

/** The mark of the lines that git will strip, and whether it will cut at the scissors line. */
function cleanupOf(repository: Repository | undefined, bytes: Buffer, options: readonly CommitOption[]) {
  // Git tells hooks this way that no editor opens.
  const isEdited = process.env.GIT_EDITOR !== ":";
  // Asking git costs a process, and matters only if some line starts with a mark other than "#".
  const mayHoldComments = /^[^\w\s[#\x80-\xff]/m.test(bytes.toString("latin1")) || bytes.includes(SCISSORS);
  const settings =
    repository && mayHoldComments
      ? readSettings(repository, "^(core\\.comment(char|string)|commit\\.(cleanup|verbose))$")
      : new Map<string, string>();
  const mode =
    options.findLast(({ name }) => abbreviates(name, "--cleanup", "--cl"))?.value ??
    settings.get("commit.cleanup") ??
    "default";
  const mark = settings.get("core.commentstring") ?? settings.get("core.commentchar");
  // With "auto", git picks a mark that no line starts with, and its own help text comes last.
  const comment = mark === "auto" ? /^([;@!$%^&|:])\s*$/m.exec(isEdited ? bytes.toString() : "")?.[1] : mark;
  const isVerbose =
    /^(?!false|no|off|0)/i.test(settings.get("commit.verbose") ?? "0") ||
    options.some(({ name }) => name === "-v" || abbreviates(name, "--verbose", "--verb"));
  return {
    comment: mode === "strip" || (mode === "default" && isEdited) ? comment : undefined,
    cuts: isEdited || isVerbose,
  };
}

/** The message in a file that git is about to commit, as git will store it. */
export function readMessageFile(
  repository: Repository | undefined,
  file: string,
  options: readonly CommitOption[] = [],
): MessageFile {
  const bytes = readFileSync(file);
  const { comment, cuts } = cleanupOf(repository, bytes, options);
  const scissors = cuts ? bytes.indexOf(SCISSORS) : -1;
  const end = scissors < 0 ? bytes.length : bytes.lastIndexOf("\n", scissors) + 1;
  return { message: messageFrom(bytes.subarray(0, end), { file, comment }), rest: bytes.subarray(end) };
}
