import { isRecord } from "../../base/values.js";
import type { DataPath } from "../../document/document.js";
import { RUNNER } from "../hooks/runner.js";
import { append, readObject, remove, replace, wrongShape } from "../json-edit.js";
import { editFile, type Setup } from "../setup.js";

const SETTINGS = ".claude/settings.json";
const CALL = "dtask-lint hook claude";
const NOT_RUN = "dtask-lint: the guard did not run. Install the dependencies, or run: dtask-lint init";
// Exit code 2 is the guard's refusal. Any other failure must stop no tool call, and Copilot CLI stops on all but 0.
const command =
  `cd "\${CLAUDE_PROJECT_DIR:-.}"; ${RUNNER} hook claude || ` +
  `{ [ $? != 2 ] || exit 2; echo '${JSON.stringify({ systemMessage: NOT_RUN })}'; }`;
const TOOLS = ["Write", "Edit", "MultiEdit", "Bash", "PowerShell", "Monitor"];
const hooks = [{ type: "command", command }];
const ENTRIES = { PreToolUse: { matcher: TOOLS.join("|"), hooks }, SessionStart: { hooks }, Stop: { hooks } };

const itemsOf = (list: unknown): unknown[] => (Array.isArray(list) ? list : []);

interface Call {
  entry: DataPath;
  /** Our item in the entry's list of commands. */
  item: DataPath;
  matcher: unknown;
  isShared: boolean;
}

/** Where an event calls us. */
function findCall(text: string, event: string): Call | undefined {
  const settings = readObject(SETTINGS, text);
  for (const [index, value] of itemsOf(isRecord(settings.hooks) && settings.hooks[event]).entries()) {
    const { hooks, matcher } = isRecord(value) ? value : ({} as Record<string, unknown>);
    const at = itemsOf(hooks).findIndex((hook) => isRecord(hook) && String(hook.command).includes(CALL));
    const entry = ["hooks", event, index];
    if (at >= 0) return { entry, item: [...entry, "hooks", at], matcher, isShared: itemsOf(hooks).length > 1 };
  }
  return undefined;
}

function withEntry(text: string, [event, entry]: [string, object]): string {
  const events = readObject(SETTINGS, text).hooks;
  if (events === undefined) return append(text, [], "hooks", { [event]: [entry] });
  if (!isRecord(events)) throw wrongShape(SETTINGS, ["hooks"], "an object");
  if (events[event] === undefined) return append(text, ["hooks"], event, [entry]);
  if (!Array.isArray(events[event])) throw wrongShape(SETTINGS, ["hooks", event], "a list");
  const call = findCall(text, event);
  if (!call) return append(text, ["hooks", event], undefined, entry);

  // What the user added to an earlier entry, such as a timeout or another tool, stays.
  const renewed = replace(text, [...call.item, "command"], command);
  const tools = typeof call.matcher === "string" && !/^\.?\*?$/.test(call.matcher) ? call.matcher.split("|") : TOOLS;
  if (!("matcher" in entry) || TOOLS.every((tool) => tools.includes(tool))) return renewed;
  // A wider matcher would also run the commands that share the entry.
  if (call.isShared) return withEntry(remove(text, call.item), [event, entry]);
  return replace(renewed, [...call.entry, "matcher"], [...new Set([...tools, ...TOOLS])].join("|"));
}

export function addClaudeHooks(setup: Setup): Promise<void> {
  return editFile(setup, SETTINGS, (text) => Object.entries(ENTRIES).reduce(withEntry, text.trim() ? text : "{}\n"));
}

export function removeClaudeHooks(setup: Setup): Promise<void> {
  return editFile(setup, SETTINGS, (text) => {
    if (!text.includes(CALL)) return text;
    const rest = Object.keys(ENTRIES).reduce((now, event) => {
      const call = findCall(now, event);
      return call ? remove(now, call.isShared ? call.item : call.entry) : now;
    }, text);
    return rest.trim() === "{}" ? "" : rest;
  });
}
