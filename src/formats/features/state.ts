// The two files beside the list: GLOBAL_STATE.md names the feature in hand, and EVENT_LOG.md records each choice.
import { CannotCheck } from "../../base/errors.js";
import type { RuleProblem } from "../../base/rule.js";
import { encodingProblem, type Source } from "../../base/source.js";
import { oneLine, quoted, shown } from "../../base/text.js";
import type { Span } from "../../document/document.js";
import { applyEdits, withLines } from "../../document/edit.js";
import type { Task } from "../../model/task.js";
import type { Rewrite, Workspace } from "../adapter.js";
import { logPath, statePath } from "./format.js";
import { state as rule } from "./rules.js";

// Alone, in a list, in bold, or in a block of YAML.
const CURRENT = /^(\ufeff?[ \t*+`-]*current_feature[*`]* ?[:：](?:\*\*)?[ \t\u00a0\u3000]*)(.*)/m;
const NONE = /^(?:[(（]?(?:null|none|nil|n\/a|无|空)[)）]?|[-~—]?)$/i;

const unquoted = (text: string) => text.replace(/^["'`“*]{1,2}|["'`”*]{1,2}$/g, "");

function currentIn({ text }: Source): (Span & { value: string }) | undefined {
  const match = CURRENT.exec(text);
  if (!match) return undefined;
  const [, label = "", rest = ""] = match;
  const written = (rest.split(/(?:^|\s)#(?!\d)/, 1)[0] ?? "").trimEnd();
  const start = match.index + label.length;
  return { start, end: start + written.length, value: unquoted(written) };
}

/** A place changes when a feature is added above, so one without an id goes by its description here. */
const featureName = ({ id, title = id, data }: Task) => oneLine(data.id == null ? title : id);

export function stateProblems(source: Source, features: readonly Task[]): RuleProblem[] {
  if (!source.isUtf8) return [{ rule, ...encodingProblem(source) }];
  const current = currentIn(source);
  if (!current || NONE.test(current.value)) return [];
  // The id may have a note after it, and a description may hold a "#".
  const word = unquoted(current.value.split(/[\s(（:：,，]/, 1)[0] ?? "");
  const line = oneLine(source.text.slice(current.start).split("\n", 1)[0] ?? "");
  if (features.some((feature) => [current.value, word, line].includes(featureName(feature)))) return [];
  const message = `current_feature is ${quoted(current.value)}, which is not in the list`;
  const fix = "Write the id of a feature, or run dtask-lint next --start --plan features.";
  return [{ rule, message, fix, field: current.value, place: () => source.placeAt(current.start) }];
}

function settingCurrent(list: string, name: string): Rewrite {
  return {
    path: statePath(list),
    change(source) {
      const current = source && currentIn(source);
      if (!source || !current) return withLines(source?.text ?? "", [`current_feature: ${name}`]);
      const { text } = source;
      const quote = /["'`]/.exec(text.slice(current.start, current.start + 1))?.[0] ?? "";
      const [lead, tail] = [/\s/.test(text[current.start - 1] ?? "") ? "" : " ", text[current.end] === "#" ? " " : ""];
      return applyEdits(text, [{ ...current, text: lead + quote + name + quote + tail }]);
    },
  };
}

export function logEvent(workspace: Workspace, list: string, ...fields: string[]): Promise<void> {
  const line = [new Date().toISOString(), ...fields.map((field) => oneLine(field).replaceAll("|", "\\|"))].join(" | ");
  return workspace.write([{ path: logPath(list), change: (current) => withLines(current?.text ?? "", [line]) }]);
}

export async function recordStart(workspace: Workspace, list: string, feature: Task): Promise<void> {
  const attempt = () => workspace.write([settingCurrent(list, featureName(feature))]);
  try {
    await attempt().catch(attempt);
  } catch (error) {
    await logEvent(workspace, list, "ERROR", "GLOBAL_STATE_UPDATE_FAILED");
    const cause = error instanceof Error ? error.message : String(error);
    const message = `${shown(statePath(list))} could not be updated: ${shown(cause, 300)}`;
    throw new CannotCheck(message, "Make it a file that can be written, and try again.");
  }
  await logEvent(workspace, list, "FEATURE_SELECT", feature.id, String(feature.data.description ?? feature.title));
}
