import { CannotCheck } from "../base/errors.js";
import { readStandardInput, stderr, stdout } from "../base/stdio.js";
import { shown } from "../base/text.js";
import { isRecord } from "../base/values.js";
import { Terminal } from "../report/terminal.js";
import type { Decision } from "./decision.js";

// Exit 2 blocks the call. We use no other code but 0, as Copilot CLI, which reads the same settings, blocks on any.
const [PASS, BLOCK] = [0, 2];
const SHELL_TOOLS: unknown[] = ["Bash", "PowerShell", "Monitor"];

const couldMatter = (command: string) =>
  /dtask-lint/i.test(command) || (/git/i.test(command) && /commit|push|merge|pull|hookspath/i.test(command));

async function decide(tool: unknown, input: Record<string, unknown>, cwd: string): Promise<Decision | undefined> {
  const { command, file_path: file } = input;
  if (SHELL_TOOLS.includes(tool) && typeof command === "string" && couldMatter(command)) {
    const line = tool === "PowerShell" ? (await import("./powershell.js")).fromPowerShell(command) : command;
    return (await import("./bash.js")).decideOnBash(line, cwd);
  }
  if ((tool === "Write" || tool === "Edit" || tool === "MultiEdit") && typeof file === "string")
    return (await import("./edit.js")).decideOnEdit(file, input, cwd);
  return undefined;
}

async function handle(): Promise<number> {
  const event: unknown = JSON.parse((await readStandardInput()).toString().trim());
  if (!isRecord(event)) throw new CannotCheck("standard input holds no hook event");
  const cwd = typeof event.cwd === "string" ? event.cwd : process.cwd();
  if (event.hook_event_name === "SessionStart") {
    const out = new Terminal(stdout);
    for (const line of await (await import("./session.js")).briefing(cwd)) out.line(...line);
  }
  // An agent that has been held back once may stop.
  if (event.hook_event_name === "Stop" && !event.stop_hook_active) {
    const reason = await (await import("./stop.js")).reasonToGoOn(cwd);
    if (reason)
      (await import("../report/formats.js")).printJson({ decision: "block", reason: `dtask-lint: ${reason}` });
  }
  if (event.hook_event_name !== "PreToolUse" || !isRecord(event.tool_input)) return PASS;

  const decision = await decide(event.tool_name, event.tool_input, cwd);
  if (decision?.kind === "block") new Terminal(stderr).lines(`dtask-lint: ${decision.reason}`);
  if (decision?.kind === "ask") {
    const permissionDecisionReason = `dtask-lint: ${decision.reason}`;
    (await import("../report/formats.js")).printJson({
      hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "ask", permissionDecisionReason },
    });
  }
  return decision?.kind === "block" ? BLOCK : PASS;
}

/** Claude Code's hook. A failure of its own never blocks the agent. */
export async function guard(): Promise<number> {
  process.exitCode = PASS;
  try {
    return await handle();
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    const systemMessage = `dtask-lint: the guard could not judge this event: ${shown(cause, 300)}`;
    (await import("../report/formats.js")).printJson({ systemMessage });
    return PASS;
  }
}
