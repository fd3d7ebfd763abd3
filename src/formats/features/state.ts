import type { Source } from "../../base/source.js";
import { quoted } from "../../base/text.js";
import type { Span } from "../../document/document.js";
import { applyEdits } from "../../document/edit.js";
import { oneLine, type Rewrite, withLines } from "../desk.js";
import { notUtf8 } from "../files.js";
import type { Fault } from "../format.js";
import type { FeatureList } from "./list.js";
import { statePath } from "./paths.js";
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

export function stateFaults(source: Source, { document, features }: FeatureList): Fault[] {
  if (!source.isUtf8) return [{ rule, ...notUtf8(source) }];
  const current = currentIn(source);
  if (!document || !current || NONE.test(current.value)) return [];
  // The id may have a note after it, and a description may hold a "#".
  const word = unquoted(current.value.split(/[\s(（:：,，]/, 1)[0] ?? "");
  const line = oneLine(source.text.slice(current.start).split("\n", 1)[0] ?? "");
  if (features.some(({ name }) => [current.value, word, line].includes(oneLine(name)))) return [];
  const message = `current_feature is ${quoted(current.value)}, which is not in the list`;
  const fix = "Write the id of a feature, or run dtask-lint next --start --plan features.";
  return [{ rule, message, fix, field: current.value, place: () => source.placeAt(current.start) }];
}

export function settingCurrent(list: string, name: string): Rewrite {
  return {
    path: statePath(list),
    change(source) {
      const current = source && currentIn(source);
      if (!source || !current) return withLines(source?.text ?? "", [`current_feature: ${oneLine(name)}`]);
      const { text } = source;
      const quote = /["'`]/.exec(text.slice(current.start, current.start + 1))?.[0] ?? "";
      const [lead, tail] = [/\s/.test(text[current.start - 1] ?? "") ? "" : " ", text[current.end] === "#" ? " " : ""];
      return applyEdits(text, [{ ...current, text: lead + quote + oneLine(name) + quote + tail }]);
    },
  };
}
