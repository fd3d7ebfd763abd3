import { memoized } from "../base/values.js";
import type { Config } from "../config/config.js";
import type { TaskList } from "../model/task-list.js";
import type { Format, FormatInput } from "./adapter.js";
import { BACKLOG } from "./backlog/format.js";
import { KIRO, OPENSPEC, SPECKIT } from "./checklist/formats.js";
import { CONTROL } from "./control/format.js";
import { dtask } from "./dtask/format.js";
import { FEATURES } from "./features/format.js";
import { RALPH } from "./ralph/format.js";
import { RUNE } from "./rune/format.js";
import { SPEC } from "./spec/format.js";
import { TASKMASTER } from "./taskmaster/format.js";

/** The formats besides the ledger, in the order in which the commands try them. An adapter is loaded when it is needed. */
export const PLAN_FORMATS: readonly Format[] = [
  { ...RUNE, load: async () => (await import("./rune/adapter.js")).adapter },
  { ...FEATURES, load: async () => (await import("./features/adapter.js")).adapter },
  { ...SPEC, load: async () => (await import("./spec/adapter.js")).adapter },
  { ...CONTROL, load: async () => (await import("./control/adapter.js")).adapter },
  { ...SPECKIT, load: async () => (await import("./checklist/adapter.js")).speckit },
  { ...OPENSPEC, load: async () => (await import("./checklist/adapter.js")).openspec },
  { ...KIRO, load: async () => (await import("./checklist/adapter.js")).kiro },
  { ...TASKMASTER, load: async () => (await import("./taskmaster/adapter.js")).adapter },
  { ...BACKLOG, load: async () => (await import("./backlog/adapter.js")).adapter },
  { ...RALPH, load: async () => (await import("./ralph/adapter.js")).adapter },
];
export const FORMATS: readonly Format[] = [dtask, ...PLAN_FORMATS];

/** The formats besides the ledger that the config leaves on. */
export const planFormats = memoized(({ plans }: Config): readonly Format[] =>
  PLAN_FORMATS.filter(({ name }) => plans[name] !== false),
);

/** A format's own path from `plans:`. */
export function pathSetting({ name }: Format, { plans }: Config): string | undefined {
  const path = plans[name] || undefined;
  return path === "." ? "" : path;
}

export interface ReadLists<List = TaskList> {
  lists: List[];
  /** On the files that were passed over. */
  notes: string[];
  /** Their paths. */
  skipped?: string[];
}

/** A format's lists: those at `paths`, or else those that its adapter finds. */
export async function readLists(format: Format, input: FormatInput, paths?: Iterable<string>): Promise<ReadLists> {
  const adapter = await format.load();
  const unique = [...new Set(paths ?? (await adapter.find(input)))];
  const read = await Promise.all(unique.map(async (path) => (await adapter.read(input, path)) ?? []));
  return {
    lists: read.flatMap((each) => (Array.isArray(each) ? each : [])),
    notes: read.flatMap((each) => (Array.isArray(each) ? [] : each.note)),
    skipped: unique.filter((_, index) => !Array.isArray(read[index])),
  };
}

/** Whether a path is a file of a format besides the ledger. */
export function isPlanFile(path: string, config: Config): boolean {
  return planFormats(config).some((format) => format.owns(path, pathSetting(format, config)));
}

/** Every list of a format, and whether the project uses the format. It may with no list, as when all are archived. */
export async function readFormat(format: Format, input: FormatInput): Promise<ReadLists & { isInUse: boolean }> {
  if (!(await format.mayBeIn(input))) return { lists: [], notes: [], isInUse: false };
  const read = await readLists(format, input);
  return { ...read, isInUse: read.lists.length > 0 || ((await (await format.load()).hasTraces?.(input)) ?? false) };
}
