import { dirname, resolve } from "node:path";
import { CannotCheck } from "../base/errors.js";
import { makeFolder, renameFile } from "../base/files.js";
import { shown } from "../base/text.js";
import type { Config } from "../config/config.js";
import type { NamedPlan } from "../formats/named.js";
import { DiskSnapshot } from "../snapshot/disk.js";
import { type Project, updateFile, whileLocked, writablePath } from "./write.js";

/** Call it inside `whileLocked`. `to` must be free. */
export function moveFolder({ root }: Project, from: string, to: string): void {
  const target = writablePath(root, to);
  if (!target || !writablePath(root, from))
    throw new CannotCheck(
      `${shown(target ? from : to)} leads outside the repository, so nothing is moved`,
      "Move it by hand.",
    );
  makeFolder(dirname(target));
  renameFile(resolve(root, from), target);
}

/** `--fix` for one format: for the file at `path`, or else for all its plans. Returns a line on each change. */
export async function fixPlans(
  project: Project,
  { format, setting, path }: Pick<NamedPlan, "format" | "setting"> & { path?: string },
  { config, dryRun }: { config: Config; dryRun: boolean },
): Promise<string[]> {
  const onDisk = () => ({ snapshot: new DiskSnapshot(project.root), config, setting });
  const adapter = (await format.mayBeIn(onDisk())) ? await format.load() : undefined;
  if (!adapter?.repairs) return [];
  const work = async () => {
    const input = onDisk();
    const repairs = (await adapter.repairs?.(input, path === undefined ? await adapter.find(input) : [path])) ?? [];
    for (const { rewrite } of dryRun ? [] : repairs) await updateFile(project, rewrite.path, rewrite.change);
    return repairs.flatMap(({ lines }) => lines);
  };
  return dryRun ? work() : whileLocked(project, work);
}
