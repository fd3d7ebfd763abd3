import { fieldsNamed, type MessageField } from "./fields.js";
import { kindNamed } from "./header.js";
import { withAsciiMarks } from "./line.js";
import type { Claim } from "./read.js";

// `3 completed`, `#3, #4 checkpoint`, `[web] 3 follow-up`, `T012 completed`. Without a kind it is another tracker's line.
const TRAILER =
  /^(?:\[([^[\]\s]{1,200})\] ?)?([^[\]]{1,1000}?)(?: [-–—]{1,2})? (completed|checkpoint|follow[- ]?up|已?完成)[.。]?$/i;

/** The runs of fields that stand directly below each other. */
function blocksOf(fields: readonly MessageField[]): MessageField[][] {
  const blocks: MessageField[][] = [];
  for (const [index, field] of fields.entries()) {
    if (fields[index - 1]?.lastLine.number !== field.line.number - 1) blocks.push([]);
    blocks.at(-1)?.push(field);
  }
  return blocks;
}

function namedBy({ value, line }: MessageField) {
  const [, tag, list, word] = TRAILER.exec(withAsciiMarks(value).replace(/\s+/g, " ")) ?? [];
  const ids = list?.split(/ ?[,、] ?/).map((id) => id.replace(/^(?:(?:task ?)?#)?(?:0+(?=\d+$))?/i, "")) ?? [];
  return ids.some((id) => /^$| /.test(id)) ? [] : ids.map((id) => ({ line, tag, tasks: [id], kind: kindNamed(word) }));
}

/** The claims of a message's `Task:` lines. */
export function trailerClaims(fields: readonly MessageField[]): Claim[] {
  if (fieldsNamed(fields, "task").length === 0) return [];
  const blocks = blocksOf(fields)
    .map((block) => ({ block, named: fieldsNamed(block, "task").flatMap(namedBy) }))
    .filter(({ named }) => named.length > 0);
  const count = (named: readonly { tasks: string[] }[]) => new Set(named.map(({ tasks }) => tasks[0])).size;
  const ofAll = sharedFields(fields, count(blocks.flatMap(({ named }) => named)));
  return blocks.flatMap(({ block, named }) => {
    // A squash has one block for each commit, and the "Status:" of one is not true of the next.
    const isApart = blocks.length > 1 && fieldsNamed(block, "evidence").length > 0;
    const own = isApart ? sharedFields(block, count(named)) : ofAll;
    const common = { source: "trailer", title: "", parallel: false, fields: own } as const;
    return named.map((claim) => ({ ...claim, ...common, blockers: [] }));
  });
}

/** The fields that hold for each of so many tasks. */
export function sharedFields(fields: readonly MessageField[], taskCount: number): MessageField[] {
  return fields.filter(({ name }) => taskCount === 1 || (name !== "category" && name !== "files"));
}

export function trailerFor({ id, tag }: { id: string; tag?: string }, kind: string): string {
  return `Task: ${tag === undefined ? "" : `[${tag}] `}${id} ${kind}`;
}
