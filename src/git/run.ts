import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { CannotCheck, errorCode } from "../base/errors.js";
import { findProgram } from "../base/find-program.js";
import { shown } from "../base/text.js";
import { once, unwatched } from "../base/values.js";

// Replacement refs are local, and would hide what a push really sends. Some clients export literal pathspecs to hooks.
const ALWAYS = ["--no-replace-objects", "--no-literal-pathspecs", "--no-optional-locks"];

/** Loaded when first needed: it takes milliseconds, and several commands start no process. */
export const processes = () => process.getBuiltinModule("node:child_process");

const gitNotFound = () => new CannotCheck("git was not found", "Install git, or add it to PATH.");

/** Whatever starts git must start this, and never the bare name. */
export const gitProgram = once((): string => {
  const program = findProgram("git");
  if (program === undefined) throw gitNotFound();
  return program;
});

export function gitFailed(command: string | undefined, cause: Error | string): CannotCheck {
  if (errorCode(cause) === "ENOENT") return gitNotFound();
  const reason = typeof cause === "string" ? cause.trim().split("\n")[0] : cause.message;
  return new CannotCheck(`git ${command} failed: ${shown(reason ?? "", 300)}`);
}

const commandIn = (args: readonly string[]) => args[args[0] === "-c" ? 2 : 0];

function run(cwd: string, args: readonly string[], input?: string | Buffer) {
  const result = processes().spawnSync(gitProgram(), [...ALWAYS, ...args], {
    cwd,
    input,
    maxBuffer: Number.POSITIVE_INFINITY,
  });
  if (result.error && result.status === null) throw gitFailed(commandIn(args), result.error);
  return result;
}

/** Runs git to its end. It keeps the environment, and with it the temporary index that a hook is given. */
export function git(cwd: string, args: readonly string[], input?: string | Buffer): string {
  const { status, stdout, stderr } = run(cwd, args, input);
  if (status !== 0) throw gitFailed(commandIn(args), stderr.toString());
  return stdout.toString();
}

/** For questions that git answers with "no" by failing. */
export function askGit(cwd: string, args: readonly string[]): string | undefined {
  const { status, stdout } = run(cwd, args);
  return status === 0 ? stdout.toString().replace(/\n$/, "") : undefined;
}

export function startGit(cwd: string, args: readonly string[]): ChildProcessWithoutNullStreams {
  return processes().spawn(gitProgram(), [...ALWAYS, ...args], { cwd });
}

/** A git command, and how to read what it prints. */
export interface Query<Value> {
  args: string[];
  input?: string;
  read(output: string): Value;
}

export function query<Value>(cwd: string, { args, input, read }: Query<Value>): Value {
  return read(git(cwd, args, input));
}

/** The same, while we do other work. Its failure surfaces only where it is awaited. */
export function queryAsync<Value>(cwd: string, { args, input, read }: Query<Value>): Promise<Value> {
  const output = new Promise<string>((resolve, reject) => {
    const child = startGit(cwd, args);
    const [printed, complaints]: [Buffer[], Buffer[]] = [[], []];
    child.stdout.on("data", (chunk) => printed.push(chunk));
    child.stderr.on("data", (chunk) => complaints.push(chunk));
    child.stdin.on("error", () => {}).end(input);
    child.on("error", (error) => reject(gitFailed(commandIn(args), error)));
    child.on("close", (status) =>
      status === 0
        ? resolve(Buffer.concat(printed).toString())
        : reject(gitFailed(commandIn(args), complaints.join(""))),
    );
  });
  return unwatched(output.then(read));
}

export function literalPath(path: string, ...magic: string[]): string {
  return `:(${["top", "literal", ...magic].join(",")})${path}`;
}

export function splitLines(output: string | undefined, separator = "\n"): string[] {
  return output?.split(separator).filter((line) => line !== "") ?? [];
}
