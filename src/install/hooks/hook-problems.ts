import { accessSync, constants } from "node:fs";
import { join, resolve } from "node:path";
import type { Problem } from "../../base/rule.js";
import { listed, shellWord } from "../../base/text.js";
import { hasFile, readText, shortPath, withoutComments } from "../files.js";
import { hasOurLines } from "./hook-folder.js";
import type { Manager } from "./manager.js";
import { FRAMEWORK_HOOKS, lefthookJobs } from "./other-managers.js";
import { GIT_HOOKS } from "./scripts.js";

export const INIT = "Run in this worktree: dtask-lint init";

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** Whether the script that git starts leads to us. */
function callsUs(manager: Manager, name: string): boolean {
  const root = manager.checkout;
  const hook = join(manager.hooks, name);
  if (manager.kind === "husky") return hasOurLines(join(root, manager.folder, name));
  if (manager.kind === "plain") return hasOurLines(hook);
  if (manager.kind === "outside") return readText(root, hook)?.includes("dtask-lint") ?? false;
  const config = withoutComments(readText(root, manager.config) ?? "");
  if (manager.kind === "pre-commit") return config.includes(`dtask-lint-${name}`);
  return lefthookJobs(manager.config, config, name).includes("dtask-lint");
}

/** What keeps git from reaching our lines. */
export function* hookProblems(manager: Manager): Iterable<Problem> {
  const { kind, hooks, checkout: root } = manager;
  const names = kind === "pre-commit" ? FRAMEWORK_HOOKS : GIT_HOOKS;
  const folder = shortPath(root, hooks);
  const notCalling = names.filter((name) => !callsUs(manager, name));
  const isTracked = kind !== "lefthook" && manager.folder !== undefined;
  const remedy = isTracked ? "Merge the commit that added the hooks, or run in this worktree: dtask-lint init" : INIT;
  if (notCalling.length > 0) yield { message: `dtask-lint is not called by ${listed(notCalling)}`, fix: remedy };

  const started = names.filter((name) => "config" in manager || !notCalling.includes(name));
  const isManaged = (name: string) =>
    !("config" in manager) || readText(hooks, name)?.includes(kind === "lefthook" ? kind : "hook-impl");
  const absent = started.filter((name) => !hasFile(hooks, name) || !isManaged(name));
  const installers = {
    lefthook: "Run: lefthook install",
    "pre-commit": `Run: pre-commit install -t ${absent.join(" -t ")}`,
  };
  if (absent.length > 0)
    yield { message: `${folder}/ lacks ${listed(absent)}`, fix: "config" in manager ? installers[manager.kind] : INIT };
  for (const name of started.filter((each) => !absent.includes(each))) {
    const path = `${folder}/${name}`;
    const script = manager.kind === "husky" ? `${manager.folder}/${name}` : path;
    if (!isExecutable(join(hooks, name)))
      yield { message: `${path} is not executable`, fix: `Run: chmod +x ${shellWord(path)}` };
    else if (hasOurLines(resolve(root, script)) && readText(root, script)?.includes(">>>\r\n"))
      yield { message: `${script} has CRLF line breaks, which sh cannot read`, fix: INIT };
  }
  const name = kind.toUpperCase();
  if ((kind === "husky" || kind === "lefthook") && process.env[name] === "0")
    yield { message: `${name}=0 switches the hooks off`, fix: `Run: unset ${name}` };
}
