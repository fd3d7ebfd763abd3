import { join } from "node:path";
import { isRecord } from "../base/values.js";
import type { DataPath } from "../document/document.js";
import { append, readObject, remove, wrongShape } from "./json-edit.js";
import { RUNNER } from "./runner.js";
import { removeIfEmpty } from "./scripts.js";
import { editFile, type Setup } from "./setup.js";

const SETTINGS = ".claude/settings.json";
const CALL = "dtask-lint hook claude";
// Where the runner is missing the shell exits 127, which Claude Code shows without blocking the agent.
const hooks = [{ type: "command", command: `cd "\${CLAUDE_PROJECT_DIR:-.}" && ${RUNNER} hook claude` }];
const ENTRIES = { PreToolUse: { matcher: "Write|Edit|MultiEdit|Bash", hooks }, SessionStart: { hooks } };

const itemsOf = (list: unknown): unknown[] => (Array.isArray(list) ? list : []);

/** Where an event calls us: the whole entry, or only our command when the entry has others. */
function findOurs(text: string, event: string): DataPath | undefined {
  const settings = readObject(SETTINGS, text);
  for (const [index, entry] of itemsOf(isRecord(settings.hooks) && settings.hooks[event]).entries()) {
    const commands = itemsOf(isRecord(entry) && entry.hooks);
    const at = commands.findIndex((hook) => isRecord(hook) && String(hook.command).includes(CALL));
    if (at >= 0) return ["hooks", event, index, ...(commands.length > 1 ? ["hooks", at] : [])];
  }
  return undefined;
}

function withEntry(text: string, [event, entry]: [string, unknown]): string {
  const events = readObject(SETTINGS, text).hooks;
  if (events === undefined) return append(text, [], "hooks", { [event]: [entry] });
  if (!isRecord(events)) throw wrongShape(SETTINGS, ["hooks"], "an object");
  if (events[event] === undefined) return append(text, ["hooks"], event, [entry]);
  if (!Array.isArray(events[event])) throw wrongShape(SETTINGS, ["hooks", event], "a list");
  return findOurs(text, event) ? text : append(text, ["hooks", event], undefined, entry);
}

export function addClaudeHooks(setup: Setup): Promise<void> {
  return editFile(setup, SETTINGS, (text) => Object.entries(ENTRIES).reduce(withEntry, text.trim() ? text : "{}\n"));
}

export async function removeClaudeHooks(setup: Setup): Promise<void> {
  await editFile(setup, SETTINGS, (text) => {
    if (!text.includes(CALL)) return text;
    const rest = Object.keys(ENTRIES).reduce((now, event) => {
      const path = findOurs(now, event);
      return path ? remove(now, path) : now;
    }, text);
    return rest.trim() === "{}" ? "" : rest;
  });
  if (setup.touched.has(SETTINGS)) removeIfEmpty(join(setup.root, ".claude"));
}
