import { resolve } from "node:path";
import { shown } from "../base/text.js";
import { abbreviates, type GitCommand, readCommitArguments, readGitCommand } from "../git/command-line.js";
import { readFields } from "../message/fields.js";
import { readLines } from "../message/line.js";
import { statusNamed } from "../model/status.js";
import { readDiskFile } from "../snapshot/disk.js";
import { ask, block, type Decision } from "./decision.js";
import { type Call, programOf, readShellLine, type ShellLine } from "./shell.js";

const GATED = new Set(["commit", "push", "merge", "pull"]);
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

/** The texts that a commit's message may hold. A computed one may be any text of the line. */
function messageTexts({ args }: GitCommand, line: ShellLine, cwd: string): string[] {
  const { options } = readCommitArguments(args);
  const valuesOf = (short: string, long: string, shortest: string) =>
    options.flatMap(({ name, value = "" }) => (name === short || abbreviates(name, long, shortest) ? value : []));
  const files = valuesOf("-F", "--file", "--fil");
  const given = [
    ...valuesOf("-m", "--message", "--m"),
    ...valuesOf("", "--trailer", "--tr").map((each) => each.replace("=", ":")),
  ];
  const isComputed = files.length > 0 || given.some((text) => /[$`]/.test(text));
  return [
    ...given,
    ...files.flatMap((file) => readDiskFile(resolve(cwd, file))?.text ?? []),
    ...(isComputed ? line.texts.map((text) => text.replaceAll("\\n", "\n")) : []),
  ];
}

function decideOnGit(git: GitCommand, call: Call, line: ShellLine, cwd: string): Decision | undefined {
  if (setsHooksPath(git))
    return block(
      "changing core.hooksPath switches the commit hooks off.\nIf they do not run, dtask-lint doctor says why; leave the setting to a person.",
    );
  if (!GATED.has(git.name ?? "")) return undefined;
  const skip = skippingOption(git) ?? skippingVariable(call) ?? git.settings.find((each) => HOOKS_PATH.test(each));
  if (skip !== undefined)
    return block(
      `${shown(skip)} makes git ${git.name} skip the hooks.\nRun it without that, and mend what the hooks report. If you cannot, stop and ask a person.`,
    );
  if (git.name === "push") return undefined;
  const trailer = messageTexts(git, line, cwd)
    .flatMap((text) => readFields(readLines(text)).fields)
    .find(({ name }) => name === "waive" || name === "approved-by");
  return (
    trailer && ask(`only a person can stand behind this line of the message: ${shown(trailer.line.text.trim(), 200)}`)
  );
}

function decideOnOurs([program, ...args]: string[]): Decision | undefined {
  if (programOf(program) !== "dtask-lint" || args.includes("--help") || args.includes("-h")) return undefined;
  const isValue = (at: number) => /^--(?:reason|next|cwd|config|format|plan)$/.test(args[at - 1] ?? "");
  const [command, target = "", status] = args.filter((word, at) => !word.startsWith("-") && !isValue(at));
  if (command === "uninstall") return ask("this removes the hooks and this guard.");
  if (command !== "move" || statusNamed(status) !== "InSpec") return undefined;
  return ask(`InSpec means that a person has confirmed the requirement. Do you confirm task ${shown(target)}?`);
}

export function decideOnBash(command: string, cwd: string): Decision | undefined {
  const line = readShellLine(command, cwd);
  const decisions = line.calls.flatMap((call) => {
    const git = readGitCommand([programOf(call.words[0]), ...call.words.slice(1)]);
    return (git ? decideOnGit(git, call, line, call.env.get("PWD") ?? cwd) : decideOnOurs(call.words)) ?? [];
  });
  return decisions.find(({ kind }) => kind === "block") ?? decisions[0];
}
