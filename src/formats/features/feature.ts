import { quoted, shown } from "../../base/text.js";
import type { DataPath } from "../../document/document.js";
import { featureIssues } from "./feature.issues.js";

export interface Feature {
  data: Record<string, unknown>;
  /** Where it stands in the file. */
  path: DataPath;
  id: string | undefined;
  /** What dependencies and people call it: its id, or else its description. */
  name: string;
  dependencies: { name: string; path: DataPath }[];
  slips: Slip[];
}

/** A value or key that breaks the schema. `keys` are those that mending it may change. */
interface Slip {
  keys: string[];
  path: DataPath;
  message: string;
  fix: string;
}

export const PRIORITIES = ["HIGH", "MEDIUM", "LOW"];
export const DEPENDENCY_KEYS = ["depends_on", "dependencies"];

const WANTED: Record<string, string> = {
  id: "text or a number",
  description: "text that is not blank",
  passes: "true or false, without quotes",
  category: "text",
  priority: `${PRIORITIES.join(", ")} or a number`,
  steps: "a list",
  depends_on: "a list of ids",
  dependencies: "a list of ids",
};

const lettersOf = (key: string) => key.toLowerCase().replace(/[\s_-]/g, "");
const FIELD_BY_LETTERS = new Map(Object.keys(WANTED).map((field) => [lettersOf(field), field]));

function slipsIn(data: Record<string, unknown>): Slip[] {
  const slips: Slip[] = [];
  for (const key in data) {
    const field = Object.hasOwn(WANTED, key) ? undefined : FIELD_BY_LETTERS.get(lettersOf(key));
    if (field === undefined) continue;
    const message = `the key ${quoted(key)} is not read`;
    slips.push({ keys: [key, field], path: [key], message, fix: `Write "${field}".` });
  }
  const issues = featureIssues(data);
  if (issues.length === 0) return slips;
  for (const field of new Set(issues.map(({ path }) => String(path[0])))) {
    const isMissing = !(field in data);
    if (isMissing && slips.some(({ keys }) => keys.includes(field))) continue;
    const message = `"${field}" is ${isMissing ? "missing" : quoted(data[field])}`;
    const fix = `${isMissing ? `Add "${field}":` : "Write"} ${WANTED[field]}.`;
    slips.push({ keys: [field], path: [field], message, fix });
  }
  return slips;
}

export function idFrom(value: unknown): string | undefined {
  return typeof value === "string" || typeof value === "number" ? String(value).trim() || undefined : undefined;
}

export function readFeature(data: Record<string, unknown>, path: DataPath): Feature {
  const dependencies = DEPENDENCY_KEYS.flatMap((key) =>
    (Array.isArray(data[key]) ? data[key] : []).flatMap((value, index) => {
      const name = idFrom(value);
      return name === undefined ? [] : { name, path: [...path, key, index] };
    }),
  );
  const name = idFrom(data.id) ?? idFrom(data.description) ?? "";
  return { data, path, id: idFrom(data.id), name, dependencies, slips: slipsIn(data) };
}

export function labelOf({ id, name }: Feature): string {
  if (id !== undefined) return `feature ${shown(id)}`;
  return name === "" ? "a feature" : `the feature ${quoted(name)}`;
}
