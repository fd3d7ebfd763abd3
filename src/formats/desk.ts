import type { Answer } from "../base/answer.js";
import { CannotCheck } from "../base/errors.js";
import type { Source } from "../base/source.js";
import { listed, quoted, shown } from "../base/text.js";
import { applyEdits, type Edit, lineBreakOf } from "../document/edit.js";
import type { Snapshot } from "../snapshot/snapshot.js";

/** What a format wants written. It never writes by itself. */
export interface Rewrite {
  path: string;
  change(current: Source | undefined): string;
}

export interface Repair {
  rewrite: Rewrite;
  /** One for each thing mended. */
  lines: string[];
}

/** The files on disk, and what a command may ask of the world. */
export interface Desk {
  snapshot: Snapshot;
  setting: string | undefined;
  branch(): string | undefined;
  uncommitted(): string[];
  /** Judges the files as they would be, and throws if that adds an error. */
  write(rewrites: readonly Rewrite[], moved?: { from: string; to: string }): Promise<void>;
}

export interface PlanCommands {
  status(desk: Desk): Promise<Answer>;
  next(desk: Desk, request: { name?: string; parallel: boolean; start: boolean }): Promise<Answer>;
  add?(desk: Desk, request: { title?: string; description?: string; steps: string[] }): Promise<Answer>;
  move?(desk: Desk, request: { target: string; status: string; next?: string }): Promise<Answer>;
}

/** A command was understood and turned down. */
export class TurnedDown extends Error {
  readonly fix: string | undefined;

  constructor(message: string, fix?: string) {
    super(message);
    this.fix = fix;
  }
}

export function noSuch(what: string, name: string, known: readonly string[]): TurnedDown {
  return new TurnedDown(
    `there is no ${what} ${quoted(name)}`,
    known.length > 0 ? `Name one of: ${listed(known)}` : undefined,
  );
}

/** Edits by span, which hold only for the text that they were made for. */
export function edited(source: Source, edits: readonly Edit[]): Rewrite {
  return {
    path: source.path,
    change(current) {
      if (current?.text === source.text) return applyEdits(source.text, edits);
      throw new CannotCheck(`another program has just changed ${shown(source.path)}`, "Try again.");
    },
  };
}

/** `text` with lines added at its end, in its own line breaks. */
export function withLines(text: string, lines: readonly string[]): string {
  const lineBreak = lineBreakOf(text);
  return `${text}${text === "" || text.endsWith("\n") ? "" : lineBreak}${lines.join(lineBreak)}${lineBreak}`;
}

export function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, " ").trim();
}
