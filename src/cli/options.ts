import { statSync } from "node:fs";
import { type ParseArgsConfig, parseArgs } from "node:util";
import { CannotCheck } from "../base/errors.js";
import { nearest } from "../base/nearest.js";
import { stdout } from "../base/stdio.js";
import { quoted, shown } from "../base/text.js";

type Options = NonNullable<ParseArgsConfig["options"]>;

const SHARED = { cwd: { type: "string" }, help: { type: "boolean", short: "h" } } as const;

/** Joins each option to its value, so that a value may start with a dash, and names the nearest to an unknown one. */
function withJoinedValues(args: readonly string[], options: Options): string[] {
  const joined: string[] = [];
  for (let at = 0; at < args.length; at++) {
    const word = args[at] as string;
    if (word === "--") return [...joined, ...args.slice(at)];
    const name = /^--([^=]*)/.exec(word)?.[1];
    if (name !== undefined && !Object.hasOwn(options, name)) {
      throw new CannotCheck(
        `unknown option ${quoted(`--${name}`)}`,
        `Did you mean --${nearest(name, Object.keys(options))}? See --help.`,
      );
    }
    const takesNext =
      name !== undefined && options[name]?.type === "string" && !word.includes("=") && at + 1 < args.length;
    joined.push(takesNext ? `${word}=${args[++at]}` : word);
  }
  return joined;
}

/** Reads a command's arguments and obeys `--cwd`. On `--help` it prints `help` and returns nothing. */
export function readOptions<const Own extends Options>(args: readonly string[], own: Own, help: string) {
  const options = { ...own, ...SHARED };
  const parse = () => parseArgs({ args: withJoinedValues(args, options), options, allowPositionals: true });
  let parsed: ReturnType<typeof parse>;
  try {
    parsed = parse();
  } catch (error) {
    throw error instanceof TypeError
      ? new CannotCheck(shown(error.message.split(". ")[0] ?? "", 200), "See --help.")
      : error;
  }
  const shared = parsed.values as { cwd?: string; help?: boolean };
  if (shared.help) return void stdout.write(help);
  if (shared.cwd !== undefined) {
    if (!statSync(shared.cwd, { throwIfNoEntry: false })?.isDirectory())
      throw new CannotCheck(`--cwd: ${quoted(shared.cwd)} is not a folder`);
    process.chdir(shared.cwd);
  }
  return parsed;
}

export function oneOf<const Choice extends string>(what: string, value: string, choices: readonly Choice[]): Choice {
  const choice = choices.find((each) => each === value);
  if (choice === undefined)
    throw new CannotCheck(`unknown ${what} ${quoted(value)}`, `Use one of: ${choices.join(", ")}`);
  return choice;
}
