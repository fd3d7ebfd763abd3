import { MAX_MESSAGE_BYTES, tooLarge } from "../base/limits.js";
import { type Place, placeInLine } from "../base/source.js";
import { type MessageField, readFields } from "./fields.js";
import { type ClaimKind, leadingTag, PULL_REQUEST, readTaskHeader, type TaskHeader } from "./header.js";
import { indentOf, isBlank, type Line, readLines } from "./line.js";
import { trailerClaims } from "./trailers.js";

/** What a message, or one part of a squash merge, says of a task. */
export interface Claim extends TaskHeader {
  /** An implied claim is not written: the commit finishes the task under a free header, and the hook adds the trailer. */
  source: "header" | "trailer" | "implied";
  fields: MessageField[];
}

export interface Message {
  text: string;
  /** The file that holds it, if one does. */
  file: string | undefined;
  /** Without comments. */
  lines: Line[];
  header: Line;
  subject: string;
  /** The header's own claim. */
  claim: Claim | undefined;
  /** The task headers that the body lists, as a squash merge does. */
  parts: Claim[];
  /** What its `Task:` lines claim. */
  trailers: Claim[];
  /** The header has a one-word tag that is not a task's. */
  isTagged: boolean;
  /** The body lists such a header. */
  listsTagged: boolean;
  /** The body lists the commits that were squashed into this one. */
  isSquash: boolean;
  isFixup: boolean;
  fields: MessageField[];
  /** The body says something beyond fields and trailers. */
  hasProse: boolean;
}

const NO_LINE: Line = { text: "", plain: "", number: 1 };
// A host lists squashed commits with bullets, and `merge --squash` indents them.
const LISTED = /^\s*(?:[-*+] +)?/;
const HEADER_START = /^(?:[a-z]+(?:\([^()]*\))?!?: )?\[/;
const NAMING = /^(?:[ \t]{0,8}(?:task|任务) ?[:：]|.{0,100}[[【] ?(?:task|任务)).*/gim;
const TRAILER = /^(?:[a-z]+(?:-[a-z]+)+: |\(cherry picked from)/i;

export const isTrailer = ({ plain }: Line) => TRAILER.test(plain);

export function checkMessageSize(bytes: number, what = "the commit message"): void {
  if (bytes > MAX_MESSAGE_BYTES) throw tooLarge(what, MAX_MESSAGE_BYTES, "Move the bulk of it into a file.");
}

/** The subject that this one quotes, with 1 if it takes that commit back and -1 if it brings it in again. */
function revertIn(subject: string): [quoted: string, count: number] {
  const lead = /^(?:(?:Revert|Reapply) "){1,20}/.exec(subject)?.[0];
  if (lead === undefined) return [subject, 0];
  const quotes = lead.split('"').length - 1;
  return [subject.slice(lead.length, -quotes), lead.split("Revert").length % 2 === 0 ? 1 : -1];
}

/** `isJoined`: the header is one of ours, so `rebase -i` may have put others below it with no bullet or indent. */
function readParts(
  body: readonly Line[],
  isJoined: boolean,
): { parts: Claim[]; ownLines: Line[]; taggedCount: number } {
  const ownLines: Line[] = [];
  const sections: { header: TaskHeader; subject: string; lead: string; lines: Line[] }[] = [];
  const reverts = new Map<string, number>();
  let lines = ownLines;
  let taggedCount = 0;
  for (const line of body) {
    const lead = LISTED.exec(line.plain)?.[0] ?? "";
    const subject = line.text.slice(lead.length).trim();
    const mayBeHeader =
      HEADER_START.test(line.plain.slice(lead.length, lead.length + 100)) && (isJoined || lead !== "");
    const header = mayBeHeader ? readTaskHeader(line, lead.length) : undefined;
    if (header?.kind) {
      lines = [];
      sections.push({ header, subject, lead, lines });
      continue;
    }
    // "[x]" is a tick, not a tag.
    if (mayBeHeader && !header && (leadingTag(line.plain.slice(lead.length))?.length ?? 0) > 1) {
      taggedCount++;
      if (sections.at(-1)?.lead === lead) lines = [];
    }
    const [quoted, count] = revertIn(subject);
    if (count !== 0) reverts.set(quoted, (reverts.get(quoted) ?? 0) + count);
    lines.push(line);
  }
  // Each revert takes back one commit, so a task that was finished again keeps its completion.
  const standing = sections.filter(({ subject }) => {
    const left = reverts.get(subject) ?? 0;
    reverts.set(subject, left - 1);
    return left <= 0;
  });
  const parts = standing.map(
    ({ header, lines }): Claim => ({ ...header, source: "header", fields: readFields(lines).fields }),
  );
  return { parts, ownLines, taggedCount };
}

/** Reads a message as people write it. Any text gives a result. `comment` starts the lines that git will strip. */
export function readMessage(text: string, { file, comment }: { file?: string; comment?: string } = {}): Message {
  const lines = readLines(text, comment);
  const start = lines.findIndex((line) => !isBlank(line));
  const header = lines[start] ?? NO_LINE;
  const body = lines.slice(start + 1);
  const { fields, others } = readFields(body);
  const taskHeader = readTaskHeader(header);
  const isTagged = !taskHeader && leadingTag(header.plain) !== undefined;
  const { parts, ownLines, taggedCount } = readParts(body, isTagged || taskHeader !== undefined);
  // A bookkeeping commit's own notes may have tags too, so under its header only a host's "(#12)" makes them a squash.
  const squashesBookkeeping =
    taggedCount > 1 && !taskHeader && (!isTagged || PULL_REQUEST.test(header.plain.trimEnd().slice(-20)));
  return {
    text,
    file,
    lines,
    header,
    subject: header.text.trim(),
    claim: taskHeader && {
      ...taskHeader,
      source: "header",
      fields: parts.length > 0 ? readFields(ownLines).fields : fields,
    },
    parts,
    trailers: trailerClaims(fields),
    isTagged,
    listsTagged: taggedCount > 0,
    isSquash: parts.length > 0 || squashesBookkeeping,
    isFixup: /^\s*(?:fixup|squash|amend)! /.test(header.plain),
    fields,
    hasProse: others.some((line) => !isTrailer(line)),
  };
}

/** The lines of a message that may name a task: its header, the headers that a squash lists, and its `Task:` lines. */
export function namingLines(text: string): string {
  const header = /^(?:#\w|[^#\n]).*/m.exec(text);
  if (!header) return "";
  const body = text.slice(header.index + header[0].length);
  return [header[0], ...(body.match(NAMING) ?? [])].join("\n");
}

/** The tasks that a commit names, each with the tag of its ledger. Cheaper than reading the whole message. */
export function tasksNamedIn(text: string): { id: string; tag?: string; kind?: ClaimKind }[] {
  const { claim, parts, trailers } = readMessage(namingLines(text));
  return [claim ?? [], parts, trailers]
    .flat()
    .flatMap(({ tasks, tag, kind }) => tasks.map((id) => ({ id, tag, kind })));
}

export const completesTask = (text: string, task: string) =>
  tasksNamedIn(text).some(({ id, kind }) => id === task && kind === "completed");

export function placeIn(message: Message, at: Line | MessageField): () => Place {
  const [line, offset] = "line" in at ? [at.line, at.offset] : [at, indentOf(at)];
  return () => placeInLine(line.text, line.number, offset, message.file);
}
