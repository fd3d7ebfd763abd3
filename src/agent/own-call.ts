import { resolve } from "node:path";
import { addTo } from "../base/values.js";
import { type Call, programOf } from "./shell.js";

/** A call of dtask-lint in a shell line. */
export interface OwnCall {
  command: string | undefined;
  /** What follows the command, without the options. */
  words: string[];
  options: Map<string, string[]>;
  folder: string;
}

const TAKES_NO_VALUE = /^(?:--|--all|-a|--review|--github|--gitlab|--claude|--help|-h)$/;

/** Undefined for another program, or for one that only prints its help. */
export function readOwnCall({ words: [program, ...args], env }: Call): OwnCall | undefined {
  if (programOf(program) !== "dtask-lint") return undefined;
  const [words, options] = [[] as string[], new Map<string, string[]>()];
  for (let at = 0; at < args.length; at++) {
    // `-am text` is `-a -m text`, and -a does not matter here.
    const word = (args[at] as string).replace(/^-a(?=\w)/, "-");
    const [, name, joined] = /^(--[^=]*|-\w)=?([\s\S]+)?$/.exec(word) ?? [];
    if (name === undefined) words.push(word);
    else addTo(options, name, joined ?? (TAKES_NO_VALUE.test(name) || word.endsWith("=") ? "" : (args[++at] ?? "")));
  }
  if (options.has("--help") || options.has("-h")) return undefined;
  const folder = resolve(env.get("PWD") ?? "", options.get("--cwd")?.at(-1) ?? "");
  return { command: words[0], words: words.slice(1), options, folder };
}
