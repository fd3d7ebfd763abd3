import { fieldsNamed, type MessageField } from "./fields.js";
import { kindNamed } from "./header.js";
import { plainText } from "./line.js";
import type { Claim } from "./read.js";

// `3 completed`, `#3, #4 checkpoint`, `[web] 3 follow-up`, `T012 completed`. Without a kind it is another tracker's line.
const TRAILER =
  /^(?:\[([^[\]\s]{1,200})\] ?)?([^[\]]{1,1000}?)(?: [-–—]{1,2})? (completed|checkpoint|follow[- ]?up|已?完成)[.。]?$/i;

/** The claims of a message's `Task:` lines. */
export function trailerClaims(fields: readonly MessageField[]): Claim[] {
  const named = fieldsNamed(fields, "task").flatMap(({ value, line }) => {
    const [, tag, list, word] = TRAILER.exec(plainText(value).replace(/\s+/g, " ")) ?? [];
    const ids = list?.split(/ ?[,、] ?/).map((id) => id.replace(/^(?:task ?)?#/i, "")) ?? [];
    return ids.some((id) => /^$| /.test(id))
      ? []
      : ids.map((id) => ({ line, tag, tasks: [id], kind: kindNamed(word) }));
  });
  const shared = sharedFields(fields, new Set(named.map(({ tasks }) => tasks[0])).size);
  return named.map((claim) => ({
    ...claim,
    source: "trailer",
    title: "",
    parallel: false,
    blockers: [],
    fields: shared,
  }));
}

/** The fields that hold for each of so many tasks. */
export function sharedFields(fields: readonly MessageField[], taskCount: number): MessageField[] {
  return fields.filter(({ name }) => taskCount === 1 || (name !== "category" && name !== "files"));
}

export function trailerFor({ id, tag }: { id: string; tag?: string }, kind: string): string {
  return `Task: ${tag === undefined ? "" : `[${tag}] `}${id} ${kind}`;
}
