import { join } from "node:path";
import { cacheIn } from "../base/cache.js";
import { CannotCheck, errorCode } from "../base/errors.js";
import { exitWith, stderr } from "../base/stdio.js";
import { shown } from "../base/text.js";
import { findRepository, stateFolder } from "../git/repository.js";
import { Terminal } from "../report/terminal.js";
import { COMMANDS } from "./commands.js";

const OPTIONS_WITH_VALUE = ["--cwd", "--format", "--config", "--plan"];

/** The command may follow the options that all commands share: `dtask-lint --cwd app status`. */
function splitCommand(args: string[]): [name: string, args: string[]] {
  let at = 0;
  while (OPTIONS_WITH_VALUE.includes(args[at]?.split("=")[0] ?? "")) at += args[at]?.includes("=") ? 1 : 2;
  const name = args[at] ?? "";
  return Object.hasOwn(COMMANDS, name) ? [name, args.toSpliced(at, 1)] : ["", args];
}

function complain(error: unknown): number {
  const out = new Terminal(stderr);
  const isOurs = error instanceof CannotCheck || errorCode(error) !== undefined;
  const text = error instanceof Error ? error.message : String(error);
  out.line(["red", "dtask-lint: "], shown(isOurs ? text : `internal error, please report it: ${text}`, 1000));
  if (error instanceof CannotCheck && error.fix) out.lines(error.fix, "  ");
  if (process.env.DTASK_LINT_DEBUG) console.error(error);
  return 2;
}

async function main(buildId: string): Promise<number> {
  cacheIn(() => {
    const repository = findRepository(process.cwd());
    return repository && join(stateFolder(repository), "cache");
  }, buildId);
  const [name, args] = splitCommand(process.argv.slice(2));
  return (await (COMMANDS[name] ?? (() => import("./check.js")))()).run(args);
}

export function start(buildId: string): void {
  process.on("uncaughtException", (error) => process.exit(complain(error)));
  // Should the work never end, that must not look like a pass.
  process.exitCode = 2;
  main(buildId).catch(complain).then(exitWith);
}
