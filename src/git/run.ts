import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { CannotCheck, errorCode } from "../base/errors.js";
import { shown } from "../base/text.js";

// Replacement refs are local, and would hide what a push really sends. Some clients export literal pathspecs to hooks.
const ALWAYS = ["--no-replace-objects", "--no-literal-pathspecs", "--no-optional-locks"];

/** Loaded when first needed: it takes milliseconds, and several commands start no process. */
export const processes = () => process.getBuiltinModule("node:child_process");

export function gitFailed(command: string | undefined, cause: Error | string): CannotCheck {
  if (errorCode(cause) === "ENOENT") return new CannotCheck("git was not found", "Install git, or add it to PATH.");
  const reason = typeof cause === "string" ? cause.trim().split("\n")[0] : cause.message;
  return new CannotCheck(`git ${command} failed: ${shown(reason ?? "", 300)}`);
}

function run(cwd: string, args: readonly string[], input?: string | Buffer) {
  const result = processes().spawnSync("git", [...ALWAYS, ...args], {
    cwd,
    input,
    maxBuffer: Number.POSITIVE_INFINITY,
  });
  if (result.error && result.status === null) throw gitFailed(args[0], result.error);
  return result;
}

/** Runs git to its end. It keeps the environment, and with it the temporary index that a hook is given. */
export function git(cwd: string, args: readonly string[], input?: string | Buffer): string {
  const { status, stdout, stderr } = run(cwd, args, input);
  if (status !== 0) throw gitFailed(args[0], stderr.toString());
  return stdout.toString();
}

/** For questions that git answers with "no" by failing. */
export function askGit(cwd: string, args: readonly string[]): string | undefined {
  const { status, stdout } = run(cwd, args);
  return status === 0 ? stdout.toString().replace(/\n$/, "") : undefined;
}

export function startGit(cwd: string, args: readonly string[]): ChildProcessWithoutNullStreams {
  return processes().spawn("git", [...ALWAYS, ...args], { cwd });
}

export function literalPath(path: string, ...magic: string[]): string {
  return `:(${["top", "literal", ...magic].join(",")})${path}`;
}

export function splitLines(output: string | undefined, separator = "\n"): string[] {
  return output?.split(separator).filter((line) => line !== "") ?? [];
}
