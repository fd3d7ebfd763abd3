import type { Config } from "../config/config.js";
import type { TaskList } from "../model/task-list.js";
import type { Format, FormatInput } from "./adapter.js";
import { dtask } from "./dtask/format.js";
import { TOOL_FORMATS } from "./tool-formats.js";

/** Every format, in the order in which the commands try them. */
export const FORMATS: readonly Format[] = [dtask, ...TOOL_FORMATS];

/** The formats besides the ledger that the config leaves on. */
export function planFormats({ plans }: Config): Format[] {
  return FORMATS.filter((format) => format !== dtask && plans[format.name] !== false);
}

/** A format's own path from `plans:`. */
export function pathSetting({ name }: Format, { plans }: Config): string | undefined {
  const path = plans[name] || undefined;
  return path === "." ? "" : path;
}

export interface ReadLists<List = TaskList> {
  lists: List[];
  /** On the files that were passed over. */
  notes: string[];
}

/** A format's lists: those at `paths`, or else those that its adapter finds. */
export async function readLists(format: Format, input: FormatInput, paths?: Iterable<string>): Promise<ReadLists> {
  const adapter = await format.load();
  const unique = [...new Set(paths ?? (await adapter.find(input)))];
  const read = await Promise.all(unique.map((path) => adapter.read(input, path)));
  return {
    lists: read.flatMap((each) => (Array.isArray(each) ? each : [])),
    notes: read.flatMap((each) => (Array.isArray(each) ? [] : each.note)),
  };
}
