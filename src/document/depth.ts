import { MAX_DEPTH, tooDeep } from "../base/limits.js";

export function checkDepth(value: unknown, path: string, depth = 1): void {
  if (typeof value !== "object" || value === null) return;
  if (depth > MAX_DEPTH) throw tooDeep(path);
  for (const member of Object.values(value)) checkDepth(member, path, depth + 1);
}
