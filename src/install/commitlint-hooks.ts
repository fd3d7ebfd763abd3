// commitlint's own commit-msg hook refuses "[Task#3] …". So init switches that line off, and our hook asks commitlint
// about the commits that name no task.
import { join, resolve } from "node:path";
import type { Problem } from "../base/rule.js";
import { isRecord } from "../base/values.js";
import { writablePath } from "../edit/write.js";
import { entryAt, namesIn, readText, shortPath, withoutComments, writeScript } from "./files.js";
import { INIT } from "./hooks/hook-problems.js";
import type { Manager } from "./hooks/manager.js";
import { lefthookJobs } from "./hooks/other-managers.js";
import { FINDER } from "./hooks/scripts.js";
import { packagePath, readPackage } from "./project/package-json.js";
import { editFile, type Setup } from "./setup.js";

const NOTE = "# Switched off by dtask-lint, whose headers it refuses: ";
/** One command that starts commitlint and does nothing else, such as `npx --no -- commitlint --edit "$1" || exit 1`. */
const CALL = String.raw`(?:exec |["'])?(?:(?:npx|npm|pnpm|pnpx|yarn|bunx?|node|cat "?\$1"? \|) [^;&|#\n]*?)?[\w./@-]*\bcommitlint\b[^;&|#\\\n]*(?:\|\| exit[ \d$?]*)?\r?$`;
const IN_SHELL = new RegExp(
  String.raw`(?<!(?:\\|&&|\|)[ \t]*\r?\n)^([ \t]*)(?=${CALL.replace(`|["']`, "")})(?!commitlint[^ \r\n])`,
  "gm",
);
const IN_YAML = new RegExp(String.raw`^([ \t-]*run: +)(?=${CALL})`, "gm");

/** Lines that name a lefthook job, or only print. */
const LABELS = /^[ \t-]*(?:(?:name:|fail_text:|echo ).*|\S+:\s*)$/gm;

interface HookFile {
  /** From the root, when it lies in the worktree. */
  path: string;
  /** The part of the file that runs at commit-msg. */
  part(text: string): string;
  /** The part with its plain calls of commitlint switched off. Absent where the file is not ours to change. */
  switchOff?(part: string): string;
}

function hookFiles({ root }: Setup, manager: Manager): HookFile[] {
  const whole = (text: string) => text;
  const script = (path: string): HookFile => {
    const text = readText(root, path) ?? "";
    const isShell = entryAt(resolve(root, path))?.isFile() && !/^#!(?!.*sh\b)/.test(text);
    return {
      path: shortPath(root, path),
      part: whole,
      switchOff: isShell ? (part) => part.replace(IN_SHELL, `$1: ${NOTE}`) : undefined,
    };
  };
  if (manager.kind === "outside") return [{ path: join(manager.hooks, "commit-msg"), part: whole }];
  if (manager.kind === "pre-commit") return [{ path: manager.config, part: whole }];
  const folder = manager.folder ?? manager.hooks;
  if (manager.kind !== "lefthook") return [script(`${folder}/commit-msg`), script(`${folder}.kept/commit-msg`)];
  const { config } = manager;
  const scripts = namesIn(join(root, folder, "commit-msg")).filter((name) => name !== FINDER);
  return [
    {
      path: config,
      part: (text) => lefthookJobs(config, text, "commit-msg"),
      switchOff: /\.ya?ml$/.test(config) ? (part) => part.replace(IN_YAML, `$1exit 0 ${NOTE}`) : undefined,
    },
    ...scripts.map((name) => script(`${folder}/commit-msg/${name}`)),
  ];
}

async function editHook(setup: Setup, path: string, change: (text: string) => string): Promise<void> {
  if (writablePath(setup.root, path)) return editFile(setup, path, change);
  // A file in the git directory.
  const [file, text] = [resolve(setup.root, path), readText(setup.root, path)];
  if (text === undefined || change(text) === text) return;
  writeScript(file, change(text), entryAt(file)?.mode);
  setup.changes.push(["changed", path]);
}

/** Each line stays, in a comment. */
export async function switchCommitlintOff(setup: Setup, manager: Manager): Promise<void> {
  for (const { path, part, switchOff } of hookFiles(setup, manager)) {
    const before = part(readText(setup.root, path) ?? "");
    if (!switchOff || switchOff(before) === before) continue;
    await editHook(setup, path, (text) => text.replace(part(text), switchOff));
    setup.advice.push(
      `commitlint's line in ${path} is now a comment, as it would refuse "[Task#N] …" headers.\n` +
        'Under "untagged: commitlint", our hook runs commitlint on commits of code that name no task.',
    );
  }
}

export async function restoreCommitlint(setup: Setup, manager: Manager): Promise<void> {
  for (const { path } of hookFiles(setup, manager))
    if (readText(setup.root, path)?.includes(NOTE))
      await editHook(setup, path, (text) => text.replaceAll(`: ${NOTE}`, "").replaceAll(`exit 0 ${NOTE}`, ""));
}

/** The hooks that still start commitlint, by its name or through a script in package.json. */
export function commitlintHookProblems(setup: Setup, manager: Manager): Problem[] {
  const { scripts } = readPackage(setup.root, packagePath(setup));
  const scriptNames = Object.entries(isRecord(scripts) ? scripts : {})
    .filter(([, command]) => /\bcommitlint\b/.test(String(command)))
    .map(([name]) => name);
  const callsCommitlint = (text: string) =>
    /\bcommitlint\b/.test(text) || text.split(/[\s"']+/).some((word) => scriptNames.includes(word));
  return hookFiles(setup, manager).flatMap(({ path, part, switchOff }) => {
    const jobs = part(readText(setup.root, path) ?? "");
    const remains = (text: string) => callsCommitlint(withoutComments(text).replace(LABELS, ""));
    if (!remains(jobs)) return [];
    const fix =
      switchOff && !remains(switchOff(jobs))
        ? INIT
        : 'Take commitlint out of that hook. Under "untagged: commitlint", dtask-lint runs it on commits that name no task.';
    return [{ message: `${path} runs commitlint, which refuses "[Task#N] …" headers`, fix }];
  });
}
