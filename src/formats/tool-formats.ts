import { once } from "../base/values.js";
import type { Format } from "./adapter.js";
import { BACKLOG } from "./backlog/format.js";
import { KIRO, OPENSPEC, SPECKIT } from "./checklist/formats.js";
import { RALPH } from "./ralph/format.js";
import { TASKMASTER } from "./taskmaster/format.js";

/** The formats whose lists another tool writes. An adapter is loaded only when one of its files is needed. */
export const TOOL_FORMATS: readonly Format[] = [
  ...[SPECKIT, OPENSPEC, KIRO].map((format) => ({
    ...format,
    load: once(async () => (await import("./checklist/adapter.js")).checklistAdapter(format)),
  })),
  { ...TASKMASTER, load: async () => (await import("./taskmaster/adapter.js")).adapter },
  { ...BACKLOG, load: async () => (await import("./backlog/adapter.js")).adapter },
  { ...RALPH, load: async () => (await import("./ralph/adapter.js")).adapter },
];
