import { resolve } from "node:path";
import { moveFolder, updateFile } from "../edit/write.js";
import type { Context } from "../facts/context.js";
import type { Rewrite } from "../formats/adapter.js";
import { readDiskFile } from "../snapshot/disk.js";
import { overlay } from "../snapshot/overlay.js";
import { readDisk } from "./context.js";
import { judgeDraft } from "./draft.js";

/** Writes what an adapter asks for, unless that adds an error. Call it inside `whileLocked`. */
export async function writePlan(context: Context, rewrites: readonly Rewrite[], moved?: { from: string; to: string }) {
  const onDisk = (path: string) => readDiskFile(resolve(context.root, path), path);
  const texts = new Map(rewrites.map(({ path, change }) => [path, change(onDisk(path))]));
  const before = await readDisk(context);
  const after = { ...before, snapshot: overlay(before.snapshot, texts) };
  await judgeDraft(context, before, after, "make this edit", [...texts.keys()]);
  // The folder goes first: if we are stopped then, `--fix` drops the entry that is left.
  if (moved) moveFolder(context, moved.from, moved.to);
  for (const { path, change } of rewrites) await updateFile(context, path, change);
}
