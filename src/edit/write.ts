import { chmodSync, existsSync, lstatSync, realpathSync, renameSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { CannotCheck } from "../base/errors.js";
import { copyOwner, makeFolder, removeFile, renameFile, retryWhileInUse } from "../base/files.js";
import type { Source } from "../base/source.js";
import { shown } from "../base/text.js";
import { type Project, stateFolder } from "../git/repository.js";
import { pathFromRoot, readDiskFile } from "../snapshot/disk.js";
import { confirmLock, withLock } from "./lock.js";

type Content = string | Buffer | undefined;

const MOST_TRIES = 20;

/** One lock for all worktrees, as they share one series of task ids. */
export function whileLocked<Value>({ root, repository }: Project, work: () => Promise<Value>): Promise<Value> {
  return withLock(repository ? join(repository.commonDir, "dtask-lint.lock") : join(root, ".dtask-lint.lock"), work);
}

/** Where the content really is, so that a link is written through and never replaced. Undefined outside the root. */
export function writablePath(root: string, path: string): string | undefined {
  const real = (each: string): string | undefined => {
    if (existsSync(each)) return realpathSync(each);
    const parent = lstatSync(each, { throwIfNoEntry: false }) ? undefined : real(dirname(each));
    return parent && join(parent, basename(each));
  };
  const target = real(resolve(root, path));
  const inner = target && pathFromRoot(realpathSync(root), target);
  return inner && !/^\.git(?:\/|$)/i.test(inner) ? target : undefined;
}

/** A killed write leaves its draft in the git directory, where `git add -A` does not find it. A rename cannot cross devices. */
function draftPath({ repository }: Project, target: string): string {
  if (!repository || statSync(repository.gitDir).dev !== statSync(dirname(target)).dev)
    return `${target}.dtask-lint-draft`;
  makeFolder(stateFolder(repository));
  return join(stateFolder(repository), "draft");
}

function replaceIfUnchanged(target: string, expected: Source | undefined, draft: string): boolean {
  confirmLock();
  const latest = readDiskFile(target);
  const isUnchanged = expected && latest ? latest.bytes.equals(expected.bytes) : expected === latest;
  if (isUnchanged) renameSync(draft, target);
  return isUnchanged;
}

/**
 * Replaces a file with what `change` makes of it; `undefined` leaves it alone. The file is whole at every moment, old or
 * new. If another program writes it meanwhile, `change` runs again on that. Call it inside `whileLocked`.
 */
export async function updateFile(
  project: Project,
  path: string,
  change: (current: Source | undefined) => Promise<Content> | Content,
): Promise<boolean> {
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const current = readDiskFile(resolve(project.root, path), path);
    const content = await change(current);
    const bytes = typeof content === "string" ? Buffer.from(content) : content;
    if (bytes === undefined || current?.bytes.equals(bytes)) return false;
    const target = writablePath(project.root, path);
    if (!target)
      throw new CannotCheck(`${shown(path)} leads outside the repository, so it is not written`, "Edit it by hand.");
    if (current && !current.isUtf8)
      throw new CannotCheck(`${shown(path)} is not UTF-8, so it is not written`, "Save it with the UTF-8 encoding.");
    confirmLock();
    makeFolder(dirname(target));
    const draft = draftPath(project, target);
    try {
      removeFile(draft);
      writeFileSync(draft, bytes, { flag: "wx", flush: true });
      copyOwner(current ? target : dirname(target), draft);
      if (current) chmodSync(draft, statSync(target).mode);
      if (retryWhileInUse(() => replaceIfUnchanged(target, current, draft))) return true;
    } finally {
      removeFile(draft);
    }
  }
  throw new CannotCheck(`another program keeps writing ${shown(path)}`, "Try again when it has finished.");
}

/** `to` must be free. Call it inside `whileLocked`. */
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
