import { type Dirent, readdirSync, readFileSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { isAbsolute, relative, resolve, sep } from "node:path";
import { errorCode } from "../base/errors.js";
import { MAX_FILE_BYTES, tooLarge } from "../base/limits.js";
import { Source } from "../base/source.js";
import type { Listing, Snapshot, TreeEntry } from "./snapshot.js";

function ifPresent<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch (error) {
    if (["ENOENT", "ENOTDIR", "ELOOP", "ENAMETOOLONG"].includes(errorCode(error) ?? "")) return undefined;
    throw error;
  }
}

/** Undefined unless it is a regular file. `label` is the path to show. */
export function readDiskFile(path: string, label = path): Source | undefined {
  const stats = ifPresent(() => statSync(path));
  if (!stats?.isFile()) return undefined;
  if (stats.size > MAX_FILE_BYTES) throw tooLarge(label, MAX_FILE_BYTES);
  return new Source(label, readFileSync(path));
}

/** `path` as a snapshot of `root` names it; undefined when it lies outside. */
export function pathFromRoot(root: string, path: string): string | undefined {
  const inner = relative(root, resolve(root, path));
  return inner === ".." || inner.startsWith(`..${sep}`) || isAbsolute(inner) ? undefined : inner.replaceAll(sep, "/");
}

export class DiskSnapshot implements Snapshot {
  readonly root: string;
  readonly #listings = new Map<string, Listing>();

  constructor(root: string) {
    this.root = root;
  }

  async list(folder: string): Promise<Listing> {
    let listing = this.#listings.get(folder);
    if (!listing) {
      const path = resolve(this.root, folder);
      const found = ifPresent(() => readdirSync(path, { withFileTypes: true })) ?? [];
      listing = new Map(found.map((entry) => [entry.name, { kind: this.#kindOf(entry, path) }]));
      this.#listings.set(folder, listing);
    }
    return listing;
  }

  async read(path: string, { kind }: TreeEntry): Promise<Source | undefined> {
    const onDisk = resolve(this.root, path);
    return kind === "link" ? new Source(path, readlinkSync(onDisk)) : readDiskFile(onDisk, path);
  }

  /** A link that git could not follow, as it is absolute or leaves the root, reads here as what it points to. */
  #kindOf(entry: Dirent, folder: string): TreeEntry["kind"] {
    if (!entry.isSymbolicLink()) return entry.isDirectory() ? "folder" : "file";
    const link = resolve(folder, entry.name);
    const target = ifPresent(() => realpathSync(link));
    if (target === undefined) return "link";
    if (statSync(target).isDirectory()) return "folder";
    return isAbsolute(readlinkSync(link)) || pathFromRoot(this.root, target) === undefined ? "file" : "link";
  }
}
