import { existsSync, readFileSync } from "node:fs";
import { abbreviates, type CommitOption, readCommitArguments, readGitCommand } from "./command-line.js";
import { processes } from "./run.js";

/** The git command that runs this hook. Git tells hooks nothing of it, but its arguments do. */
export interface Caller {
  command: string | undefined;
  options: CommitOption[];
  /** All that followed `git commit`, unless git itself was given options. */
  args?: string[];
  isRough?: ProcessInfo["isRough"];
  /** Undefined when nothing tells. */
  amends: boolean | undefined;
}

export interface ProcessInfo {
  parent: number;
  words: string[];
  /** The words were split at spaces, so a message may look like options. */
  isRough?: boolean;
}

const MOST_ANCESTORS = 12;
const UNKNOWN: Caller = { command: undefined, options: [], amends: undefined };

function fromProc(pid: number): ProcessInfo | undefined {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
    const parent = Number(stat.slice(stat.lastIndexOf(")")).split(" ")[2]);
    return { parent, words: readFileSync(`/proc/${pid}/cmdline`, "utf8").split("\0").slice(0, -1) };
  } catch {
    return undefined;
  }
}

export function fromPs(pid: number): ProcessInfo | undefined {
  const { status, stdout } = processes().spawnSync("ps", ["-ww", "-o", "ppid=", "-o", "args=", "-p", String(pid)], {
    encoding: "utf8",
  });
  const [parent, ...words] = status === 0 ? stdout.trim().split(/\s+/) : [];
  return parent === undefined ? undefined : { parent: Number(parent), words, isRough: true };
}

function amendsIn(args: string[], options: CommitOption[], isRough = false): boolean | undefined {
  const isAmend = (word: string) => abbreviates(word, "--amend", "--am");
  if (!isRough)
    return (
      options.findLast(({ name }) => isAmend(name) || name.startsWith("--no-am"))?.name.startsWith("--am") ?? false
    );
  if (!args.some(isAmend)) return false;
  // Before the first option with a value, no word can be part of a message.
  return options.find(({ name, value }) => isAmend(name) || value !== undefined)?.value === undefined
    ? true
    : undefined;
}

export function findCaller(inspect = existsSync("/proc/self/cmdline") ? fromProc : fromPs): Caller {
  // Git for Windows has a ps, but it knows other process ids than Node does.
  if (process.platform === "win32") return UNKNOWN;
  for (let [pid, depth] = [process.ppid, 0]; pid > 1 && depth < MOST_ANCESTORS; depth++) {
    const info = inspect(pid);
    if (!info) break;
    const command = readGitCommand(info.words);
    if (command?.name === "merge") return { command: "merge", options: [], amends: false };
    if (command?.name === "commit") {
      const { options } = readCommitArguments(command.args);
      const amends = amendsIn(command.args, options, info.isRough);
      const args = info.words.length - command.args.length <= 2 ? command.args : undefined;
      return { command: "commit", options, args, isRough: info.isRough, amends };
    }
    if (command) break;
    pid = info.parent;
  }
  return UNKNOWN;
}
