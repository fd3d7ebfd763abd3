import { posix } from "node:path";
import type * as z from "zod/mini";
import { CannotCheck } from "../base/errors.js";
import { nearest } from "../base/nearest.js";
import { isAbsolute } from "../base/path-set.js";
import type { Place, Source } from "../base/source.js";
import { quoted, shown } from "../base/text.js";
import { isRecord } from "../base/values.js";
import { type DataPath, type Document, ParseError, placeOf } from "../document/document.js";
import { parseDocument } from "../document/parse.js";
import { type Config, DEFAULT_CONFIG } from "./config.js";
import { configSchema } from "./schema.js";

const EXPECTED: Record<string, string> = {
  string: "text",
  array: "a list",
  object: "a map of keys",
  record: "a map of keys",
  boolean: "true or false",
};

function invalid({ file = "", line, column }: Place, problem: string, fix?: string): CannotCheck {
  return new CannotCheck(`${shown(file, 200)}:${line}:${column}: ${problem}`, fix);
}

function unknownName(document: Document, path: DataPath, kind: string, known: readonly string[]): CannotCheck {
  const name = String(path.at(-1));
  return invalid(
    placeOf(document, path, "key"),
    `unknown ${kind} ${quoted(name)}`,
    `Did you mean "${nearest(name, known)}"?`,
  );
}

function explain(document: Document, issue: z.core.$ZodIssue): CannotCheck {
  const path = issue.path as DataPath;
  const name = shown(path.join(".")) || "the config";
  if (issue.code === "unrecognized_keys") {
    const section = configSchema.shape[path[0] as "plans"]?.def.innerType ?? configSchema;
    return unknownName(document, [...path, issue.keys[0] ?? ""], "key", Object.keys(section.shape));
  }
  let wanted = "text that is not empty";
  if (issue.code === "invalid_value") wanted = `one of ${issue.values.join(", ")}`;
  else if (issue.code === "invalid_union")
    wanted = path[0] === "ledger" ? "a path, or a list of paths" : "a path, or false";
  else if (issue.code === "invalid_type") wanted = EXPECTED[issue.expected] ?? "a whole number";
  else if ("origin" in issue && issue.origin !== "string")
    wanted = `a whole number from ${"minimum" in issue ? issue.minimum : 0}`;
  return invalid(placeOf(document, path), `${name} must be ${wanted}`);
}

/** A key whose lines are all commented out is as good as absent. */
function withoutEmptyKeys(value: unknown): unknown {
  if (!isRecord(value)) return value;
  const filled = Object.entries(value).filter(([, member]) => member !== null);
  return Object.fromEntries(filled.map(([key, member]) => [key, withoutEmptyKeys(member)]));
}

/** Throws `CannotCheck`, with the place, for anything that is not a valid config. */
export async function readConfig(source: Source, ruleIds: readonly string[]): Promise<Config> {
  const document = await parseDocument(source);
  if (document instanceof ParseError) throw invalid(source.placeAt(document.offset), document.message, document.fix);
  const { data, error } = configSchema.safeParse(withoutEmptyKeys(document.value ?? {}));
  if (error) throw explain(document, error.issues[0] as z.core.$ZodIssue);
  const unknownRule = Object.keys(data.rules ?? {}).find((id) => !ruleIds.includes(id));
  if (unknownRule !== undefined) throw unknownName(document, ["rules", unknownRule], "rule", ruleIds);

  for (const [index, pattern] of (data.ignore?.subjects ?? []).entries()) {
    try {
      new RegExp(pattern);
    } catch {
      const fix = "Put a backslash before each of ( ) [ ] * + ? that is meant as text.";
      throw invalid(
        placeOf(document, ["ignore", "subjects", index]),
        `${quoted(pattern)} is not a regular expression`,
        fix,
      );
    }
  }

  const inRepository = (path: string, ...keys: string[]) => {
    const clean = posix.normalize(path.replaceAll("\\", "/")).replace(/\/$/, "");
    if (!isAbsolute(path) && !/^(?:\.\.|\.git)(?:\/|$)/i.test(clean)) return clean;
    throw invalid(placeOf(document, keys), `${keys.join(".")} must be a path inside the repository, from its root`);
  };
  const plans = Object.entries(data.plans ?? {}).map(([name, path]) => [
    name,
    path && inRepository(path, "plans", name),
  ]);
  return {
    ...DEFAULT_CONFIG,
    ...data,
    ledger:
      data.ledger === undefined
        ? undefined
        : [...new Set([data.ledger].flat().map((path) => inRepository(path, "ledger")))],
    workLog: data.workLog && inRepository(data.workLog, "workLog"),
    ignore: { ...DEFAULT_CONFIG.ignore, ...data.ignore },
    largeChange: { ...DEFAULT_CONFIG.largeChange, ...data.largeChange },
    plans: Object.fromEntries(plans),
  };
}
