import { isAscii } from "node:buffer";
import { readFileSync } from "node:fs";
import { CannotCheck } from "../base/errors.js";
import { Source } from "../base/source.js";
import { shown, unicodeEscape } from "../base/text.js";
import { abbreviates, type CommitOption } from "../git/command-line.js";
import { type Repository, readGitConfig } from "../git/repository.js";
import { checkMessageSize, type Message, readMessage } from "../message/read.js";

const SCISSORS = " ------------------------ >8 ------------------------";

export interface MessageFile {
  message: Message;
  /** What git will cut off: the scissors line and the diff below it. */
  rest: Buffer;
  /** The bytes of a text that is made from the message's. */
  encode(text: string): Buffer;
  /** Reads such a text as the message was read. */
  reread(text: string): Message;
}

export function messageFrom(bytes: Buffer, options: { file?: string; comment?: string } = {}): Message {
  checkMessageSize(bytes.length);
  const source = new Source(options.file ?? "the message", bytes);
  if (!source.isUtf8) {
    const { line, column } = source.placeAt(source.invalidByte?.offset ?? 0);
    const problem = `${shown(source.path, 200)} is not UTF-8 text, at line ${line}, column ${column}`;
    throw new CannotCheck(problem, "Set your editor to save UTF-8.");
  }
  return readMessage(source.text, options);
}

/** The mark of the lines that git will strip, and whether it will cut at the scissors line. */
function cleanupOf(repository: Repository | undefined, bytes: Buffer, options: readonly CommitOption[]) {
  // Git tells hooks this way that no editor opens.
  const isEdited = process.env.GIT_EDITOR !== ":";
  // Asking git costs a process, and matters only if some line starts with a mark and would be read.
  const mayHoldComments = /^(?:[^\w\s[#\x80-\xff]|#\w)/m.test(bytes.toString("latin1")) || bytes.includes(SCISSORS);
  const settings =
    repository && mayHoldComments
      ? readGitConfig(repository, "^(core\\.comment(char|string)|commit\\.(cleanup|verbose))$")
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
    comment: mode === "strip" || (mode === "default" && isEdited) ? (comment ?? "#") : undefined,
    cuts: isEdited || isVerbose,
  };
}

/** Undefined for UTF-8. */
function commitEncoding(repository: Repository): string | undefined {
  const name = readGitConfig(repository, "^i18n\\.commitencoding$").get("i18n.commitencoding");
  // iconv's names for the Windows code pages.
  const label = name
    ?.replace(/^cp936$/i, "gbk")
    .replace(/^cp932$/i, "shift_jis")
    .replace(/^cp950$/i, "big5");
  return label === undefined || /^utf-?8$/i.test(label) ? undefined : label;
}

/** Node decodes these encodings but cannot write them. So the author's lines keep their bytes, and ours are ASCII. */
function inLegacyBytes(edited: string, text: string, bytes: Buffer): Buffer {
  const written = bytes.toString("latin1").split("\n");
  const own = text
    .split("\n")
    .map((line, index) => [line.trimEnd(), written[index]?.replace(/[ \t\r]+$/, "") ?? ""] as const);
  const escaped = (part: string) =>
    part.replace(/"?([^\s,"]*[^\0-\x7f][^\s,"]*)"?/g, (_, word) => `"${word.replace(/[^\0-\x7f]/g, unicodeEscape)}"`);
  const lines = edited.split("\n").map((line) => {
    const [start = "", inBytes = ""] =
      own.filter(([each]) => line.startsWith(each)).sort((a, b) => b[0].length - a[0].length)[0] ?? [];
    return inBytes + escaped(line.slice(start.length));
  });
  return Buffer.from(lines.join("\n"), "latin1");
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
  const [written, rest] = [bytes.subarray(0, end), bytes.subarray(end)];
  const encoding = repository && !isAscii(written) ? commitEncoding(repository) : undefined;
  const text = encoding === undefined ? written : Buffer.from(new TextDecoder(encoding).decode(written));
  const message = messageFrom(text, { file, comment });
  return {
    message,
    rest,
    reread: (edited) => readMessage(edited, { file, comment }),
    encode: (edited) => (encoding === undefined ? Buffer.from(edited) : inLegacyBytes(edited, message.text, written)),
  };
}
