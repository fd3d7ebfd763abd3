import { resolve } from "node:path";
import { shown } from "../base/text.js";
import { CONFIG_FILE } from "../config/config.js";
import { abbreviates, type GitCommand, readCommitArguments, readGitCommand } from "../git/command-line.js";
import { readFields } from "../message/fields.js";
import { readLines } from "../message/line.js";
import { readDiskFile } from "../snapshot/disk.js";
import { ask, block, combined, type Decision } from "./decision.js";
import { type OwnCall, readOwnCall } from "./own-call.js";
import { type Call, programOf, readShellLine, type ShellLine } from "./shell.js";

const RUNS_HOOKS = new Set(["commit", "push", "merge", "pull"]);
const MOVES_TASKS = new Set<unknown>(["move", "confirm", "done"]);
const HOOKS_PATH = /^core\.hookspath(?:=|$)/i;

function skippingOption({ name, args }: GitCommand): string | undefined {
  // The other commands share commit's long options closely enough, but their -n is not --no-verify.
  const { options } = readCommitArguments(name === "push" ? args.filter((word) => word.startsWith("--")) : args);
  const skips = (typed: string) =>
    abbreviates(typed, "--no-verify", "--no-veri") || (typed === "-n" && name === "commit");
  const last = options.findLast((option) => skips(option.name) || abbreviates(option.name, "--verify", "--veri"));
  return last && skips(last.name) ? last.name : undefined;
}

function skippingVariable({ env }: Call): string | undefined {
  const skips = ([name, value]: [string, string]) =>
    (name === "HUSKY" && value === "0") ||
    (name === "LEFTHOOK" && (value === "0" || value === "false")) ||
    ((name === "SKIP" || name === "LEFTHOOK_EXCLUDE") && value.includes("dtask-lint")) ||
    (name.startsWith("GIT_CONFIG_") && /core\.hookspath/i.test(value));
  return [...env].find(skips)?.join("=");
}

function setsHooksPath({ name, args }: GitCommand): boolean {
  const at = args.findIndex((word) => HOOKS_PATH.test(word));
  if (name !== "config" || at < 0 || args.some((word) => /^(?:--)?get/.test(word))) return false;
  return args.some((word) => /^(?:--)?unset/.test(word)) || args.slice(at + 1).some((word) => !word.startsWith("--"));
}

/** A variable or a substitution may expand to any text of the line, so all of those are added. */
function withPossibleExpansions(
  texts: string[],
  line: ShellLine,
  isComputed = texts.some((text) => /[$`]/.test(text)),
): string[] {
  return isComputed ? [...texts, ...line.texts.map((text) => text.replaceAll("\\n", "\n"))] : texts;
}

function decideOnMessage(texts: readonly string[]): Decision | undefined {
  const lines = texts
    .flatMap((text) => readFields(readLines(text)).fields)
    .flatMap(({ name, line }) => (name === "waive" || name === "approved-by" ? shown(line.text.trim(), 200) : []));
  const question = `only a person can stand behind this in a commit's message: ${[...new Set(lines)].join("; ")}`;
  return lines.length > 0 ? ask(question) : undefined;
}

/** The texts that a commit's message may hold. */
function messageTexts({ args }: GitCommand, line: ShellLine, cwd: string): string[] {
  const { options } = readCommitArguments(args);
  const valuesOf = (short: string, long: string, shortest: string) =>
    options.flatMap(({ name, value = "" }) => (name === short || abbreviates(name, long, shortest) ? value : []));
  const files = valuesOf("-F", "--file", "--fil");
  const given = [
    ...valuesOf("-m", "--message", "--m"),
    ...valuesOf("", "--trailer", "--tr").map((each) => each.replace("=", ":")),
  ];
  const written = files.flatMap((file) => readDiskFile(resolve(cwd, file))?.text ?? []);
  return [...withPossibleExpansions(given, line, files.length > 0 || undefined), ...written];
}

function decideOnGit(git: GitCommand, call: Call, line: ShellLine, cwd: string): Decision | undefined {
  if (setsHooksPath(git))
    return block(
      "changing core.hooksPath switches the commit hooks off.\nIf they do not run, dtask-lint doctor says why; leave the setting to a person.",
    );
  if (!RUNS_HOOKS.has(git.name ?? "")) return undefined;
  const skip = skippingOption(git) ?? skippingVariable(call) ?? git.settings.find((each) => HOOKS_PATH.test(each));
  if (skip !== undefined)
    return block(
      `${shown(skip)} makes git ${git.name} skip the hooks.\nRun it without that, and mend what the hooks report. If you cannot, stop and ask a person.`,
    );
  return git.name === "push" ? undefined : decideOnMessage(messageTexts(git, line, cwd));
}

function decideOnOwnCall(call: OwnCall, line: ShellLine): Decision | undefined {
  if (call.command === "uninstall") return ask("this removes the hooks and this guard.");
  if (call.command === "init" && (call.options.has("--preset") || call.options.has("--untagged")))
    return ask(`this changes ${CONFIG_FILE}, which decides what is checked.`);
  const texts = call.command === "done" ? [...call.options.values()].flat() : [];
  return decideOnMessage(withPossibleExpansions(texts, line));
}

export async function decideOnBash(command: string, cwd: string): Promise<Decision | undefined> {
  const line = readShellLine(command, cwd);
  const decisions: (Decision | undefined)[] = [];
  const earlier: OwnCall[] = [];
  for (const call of line.calls) {
    const git = readGitCommand([programOf(call.words[0]), ...call.words.slice(1)]);
    if (git) decisions.push(decideOnGit(git, call, line, call.env.get("PWD") ?? cwd));
    const own = readOwnCall(call);
    if (!own) continue;
    decisions.push(decideOnOwnCall(own, line));
    if (MOVES_TASKS.has(own.command))
      decisions.push(await (await import("./task-command.js")).decideOnTasks(own, earlier));
    earlier.push(own);
  }
  return combined(decisions);
}
