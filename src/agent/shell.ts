import { resolve } from "node:path";
import { type Command, forEachChild, parse, type SyntaxNode } from "unbash";
import { MAX_DEPTH } from "../base/limits.js";
import { fromPowerShell } from "./powershell.js";

/** A program that a shell line starts. */
export interface Call {
  /** Without quotes. Expansions stay as they are written. */
  words: string[];
  /** The variables that the line has set for it. PWD is the folder that it runs in. */
  env: Env;
}

export interface ShellLine {
  calls: Call[];
  /** Every word, value and here-document: what a computed argument may be made of. */
  texts: string[];
}

type Env = Map<string, string>;

const SHELL = /^(?:ba|da|z|k)?sh$/;
const POWERSHELL = /^(?:pwsh|powershell)$/;
const CHANGES_FOLDER = /^(?:cd|pushd|set-location|push-location)$/;
/** Programs that start the one named further on. */
const WRAPPER =
  /^(?:env|command|exec|sudo|time|nice|nohup|timeout|xargs|cross-env|npx|npm|pnpm|pnpx|yarn|bun|bunx|node|cmd)$/;
const GUARDED_PROGRAM = /^(?:git|dtask-lint)$/;
const MOST_NESTED = 4;

export function programOf(word = ""): string {
  const path = word.toLowerCase().replaceAll("\\", "/");
  if (/dtask-lint\/(?:dist\/)?cli\.cjs$/.test(path)) return "dtask-lint";
  return path.slice(path.lastIndexOf("/") + 1).replace(/\.(?:exe|cmd|ps1)$|@[\w.^~-]{1,40}$/, "");
}

function assign(env: Env, words: readonly string[]): Env {
  for (const word of words) {
    const name = /^\w+(?==)/.exec(word)?.[0];
    if (name) env.set(name, word.slice(name.length + 1));
  }
  return env;
}

function wordOf(node: Command["prefix" | "suffix"][number] | Command["name"]): string[] {
  if (node?.type === "Assignment") return [`${node.name}=${node.value.type === "Word" ? node.value.value : ""}`];
  return node?.type === "Word" ? [node.value] : [];
}

function inputOf({ redirects }: Command): string[] {
  return redirects.flatMap((each) =>
    each.type === "HereDoc" ? each.body.text : each.type === "HereString" ? wordOf(each.target) : [],
  );
}

/** The shell code that a call runs: `sh -c`'s argument, a here-document fed to a shell, or `eval`'s words. */
function scriptsOf([program, ...args]: string[], command: Command): string[] {
  if (program === "eval") return [args.join(" ")];
  if (/^(?:iex|invoke-expression)$/i.test(program ?? "")) return [fromPowerShell(args.join(" "))];
  if (POWERSHELL.test(programOf(program)))
    return [fromPowerShell(args.slice(args.findIndex((word) => /^-c(?:ommand)?$/i.test(word)) + 1).join(" "))];
  if (!SHELL.test(programOf(program))) return [];
  const option = args.findIndex((word) => /^-\w+$/.test(word) && word.includes("c"));
  return option < 0
    ? inputOf(command)
    : args
        .slice(option + 1)
        .filter((word) => !word.startsWith("-"))
        .slice(0, 1);
}

function readCall(command: Command, env: Env): Call | undefined {
  const settings = command.prefix.flatMap(wordOf);
  const words = [command.name, ...command.args].flatMap(wordOf);
  if (words.length === 0 || words[0] === "export" || words[0] === "declare")
    return void assign(env, [...settings, ...words]);
  if (words[0] === "unset") for (const name of words) env.delete(name);
  if (CHANGES_FOLDER.test(programOf(words[0])))
    env.set("PWD", resolve(env.get("PWD") ?? "", words.slice(1).find((word) => !word.startsWith("-")) ?? ""));
  const isWrapped = (word: string) => GUARDED_PROGRAM.test(programOf(word)) || SHELL.test(programOf(word));
  const start = WRAPPER.test(programOf(words[0])) ? Math.max(0, words.findIndex(isWrapped)) : 0;
  return { words: words.slice(start), env: assign(new Map(env), [...settings, ...words.slice(0, start)]) };
}

/** Reads a command line as a shell would, without running any of it. */
export function readShellLine(source: string, cwd: string): ShellLine {
  const line: ShellLine = { calls: [], texts: [] };
  const visit = (node: SyntaxNode, outer: Env, depth: number, nested: number) => {
    if (depth > MAX_DEPTH * MOST_NESTED) return;
    const env = node.type === "Subshell" || node.type === "CommandExpansion" ? new Map(outer) : outer;
    if (node.type === "Word") line.texts.push(node.value);
    if (node.type === "HereDocBody") line.texts.push(node.text);
    forEachChild(node, (child) => visit(child, env, depth + 1, nested));
    const call = node.type === "Command" && readCall(node, env);
    if (!call) return;
    line.calls.push(call);
    for (const script of nested < MOST_NESTED ? scriptsOf(call.words, node) : [])
      visit(parse(script), new Map(call.env), depth + 1, nested + 1);
  };
  visit(parse(source), new Map([["PWD", cwd]]), 0, 0);
  return line;
}
