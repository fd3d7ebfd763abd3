import { spawn, spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { askGit } from "../git/run.js";

/** A command that has been started, with everything that it starts. */
interface Started {
  outputs: Readable[];
  /** Settles when the command itself ends, though its children may live on. */
  exitCode: Promise<number>;
  signal(name: "SIGTERM" | "SIGKILL"): void;
}

interface Options {
  cwd: string;
  env: NodeJS.ProcessEnv;
  /** The name of a variable in `env` that no other process has. */
  marker: string;
}

// Descriptor 3 is a socket to us. It carries the exit code, and closes if we are killed, which ends the process group.
// `cat` gives the command a real pipe: Node's are sockets, on which `echo >/dev/stderr` fails.
const SUPERVISOR = `
trap : TERM
( (trap '' TERM; read -r _ <&3; kill -KILL 0) >/dev/null & )
{ trap : TERM; /bin/sh -c "$1" 2>&1 3<&-; echo $? >&3; } | (trap '' TERM; exec cat)`;

function signalIfRunning(pid: number, name: NodeJS.Signals): void {
  try {
    process.kill(pid, name);
  } catch {
    // It has ended already.
  }
}

/** Processes that inherited the marker. A server that detaches itself leaves the process group, but keeps that. */
function markedProcesses(marker: string): number[] {
  if (!existsSync("/proc/self/environ")) {
    const { stdout } = spawnSync("ps", ["-AEww", "-o", "pid=,command="], { encoding: "utf8", maxBuffer: 1 << 28 });
    return (stdout ?? "").split("\n").flatMap((line) => (line.includes(marker) ? Number.parseInt(line, 10) || [] : []));
  }
  return readdirSync("/proc")
    .map(Number)
    .filter((pid) => {
      try {
        return pid > 0 && readFileSync(`/proc/${pid}/environ`).includes(marker);
      } catch {
        return false;
      }
    });
}

function startOnPosix(command: string, { cwd, env, marker }: Options): Started {
  const child = spawn("/bin/sh", ["-c", SUPERVISOR, "sh", command], {
    cwd,
    env,
    detached: true,
    stdio: ["ignore", "pipe", "ignore", "pipe"],
  });
  const socket = child.stdio[3] as Readable;
  return {
    outputs: [child.stdout as Readable],
    exitCode: new Promise((resolve, reject) => {
      child.on("error", reject);
      // The socket closes without a code when the command kills its own process group.
      socket.on("data", (code) => resolve(Number(code))).on("close", () => resolve(137));
      socket.on("error", reject);
    }),
    signal(name) {
      if (child.pid) for (const pid of [-child.pid, ...markedProcesses(marker)]) signalIfRunning(pid, name);
    },
  };
}

/** Git for Windows brings the shell that runs the hooks, so one command serves a team on any system. */
function startOnWindows(command: string, { cwd, env }: Options): Started {
  const sh = join(askGit(cwd, ["--exec-path"]) ?? "", "..", "..", "..", "bin", "sh.exe");
  const shell = existsSync(sh) ? sh : true;
  const child = spawn(command, { cwd, env, shell, windowsHide: true, stdio: ["ignore", "pipe", "pipe"] });
  const taskkill = join(process.env.SystemRoot ?? "C:\\Windows", "System32", "taskkill.exe");
  return {
    outputs: [child.stdout, child.stderr],
    exitCode: new Promise((resolve, reject) => child.on("error", reject).on("exit", (code) => resolve(code ?? 1))),
    signal() {
      // After its exit the id may be another process's.
      if (child.exitCode === null) spawnSync(taskkill, ["/pid", String(child.pid), "/t", "/f"], { stdio: "ignore" });
    },
  };
}

export const startInShell = process.platform === "win32" ? startOnWindows : startOnPosix;
