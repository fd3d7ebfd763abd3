import type { Finding } from "./finding.js";
import { listed, quoted, shown } from "./text.js";

/** The check itself could not be made (usage, config, git, a limit): exit 2, never a finding. */
export class CannotCheck extends Error {
  override name = "CannotCheck";
  /** What to do about it. */
  readonly fix: string | undefined;

  constructor(message: string, fix?: string) {
    super(message);
    this.fix = fix;
  }
}

// This file's types are published, and Problem's would bring in Node's own.
type PlacedProblem = { message: string; fix?: string; place?: () => Pick<Finding, "file" | "line" | "column"> };

/** A request that was understood and turned down: exit 1. Nothing has been written. */
export class Refusal extends Error {
  readonly fix: string;
  readonly findings: Finding[];

  constructor(message: string, fix = "", findings: Finding[] = []) {
    super(message);
    this.fix = fix;
    this.findings = findings;
  }

  /** For a problem in a file that keeps a command from answering. */
  static of({ message, fix, place }: PlacedProblem): Refusal {
    const { file, line, column } = place?.() ?? {};
    return new Refusal(file === undefined ? message : `${shown(file, 200)}:${line}:${column}: ${message}`, fix);
  }

  static noSuch(what: string, name: string, known: readonly string[]): Refusal {
    return new Refusal(`there is no ${what} ${quoted(name)}`, known.length > 0 ? `Name one of: ${listed(known)}` : "");
  }
}

export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && "code" in error ? String(error.code) : undefined;
}
