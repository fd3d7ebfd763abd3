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

export const flag = { type: "boolean" } as const;

export const text = { type: "string" } as const;

export const texts = { type: "string", multiple: true } as const;

type Values<Own extends Options> = NonNullable<ReturnType<typeof readOptions<Own>>>["values"];

/** A command's `run`. It takes from `least` to `most` words besides its options. */
export function command<const Own extends Options>(
  { help, options, least = 0, most = least }: { help: string; options: Own; least?: number; most?: number },
  run: (values: Values<Own>, words: string[]) => Promise<number>,
) {
  return async (args: string[]): Promise<number> => {
    const parsed = readOptions(args, options, help);
    if (!parsed) return 0;
    const words = parsed.positionals;
    if (words.length < least) {
      const example = /^ {2}(dtask-lint .*)/m.exec(help)?.[1];
      throw new CannotCheck("an argument is missing", `${help.split("\n")[0]}\nFor example: ${example}`);
    }
    if (words.length > most)
      throw new CannotCheck(
        `unexpected argument ${quoted(words[most])}`,
        "Put quotes around text with spaces in it. See --help.",
      );
    return run(parsed.values, words);
  };
}
