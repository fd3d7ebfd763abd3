import { CannotCheck } from "../base/errors.js";
import { Source } from "../base/source.js";
import { shown } from "../base/text.js";
import type { ChangedFile } from "../git/diff.js";
import type { Objects } from "../git/objects.js";
import type { Listing, Snapshot, TreeEntry } from "./snapshot.js";

const NOTHING: Listing = new Map();

function entryOf(mode: string, id: string): TreeEntry {
  return { kind: mode.startsWith("10") ? "file" : mode === "120000" ? "link" : "folder", mode, id };
}

async function readTree(objects: Objects, name: string): Promise<Listing> {
  const tree = await objects.read(name);
  if (tree?.type !== "tree") return NOTHING;
  const { bytes } = tree;
  const listing = new Map<string, TreeEntry>();
  for (let at = 0; at < bytes.length; ) {
    const nameEnd = bytes.indexOf(0, at);
    const record = bytes.toString("utf8", at, nameEnd);
    const space = record.indexOf(" ");
    at = nameEnd + 1 + tree.id.length / 2;
    listing.set(record.slice(space + 1), entryOf(record.slice(0, space), bytes.toString("hex", nameEnd + 1, at)));
  }
  return listing;
}

function withChanges(listing: Listing, folder: string, changes: readonly ChangedFile[]): Listing {
  const prefix = folder === "" ? "" : `${folder}/`;
  let changed: Map<string, TreeEntry> | undefined;
  for (const { path, now } of changes) {
    if (!path.startsWith(prefix)) continue;
    const slash = path.indexOf("/", prefix.length);
    const name = path.slice(prefix.length, slash < 0 ? undefined : slash);
    const isFolder = (changed ?? listing).get(name)?.kind === "folder";
    if (slash < 0 ? !now && isFolder : !now || isFolder) continue;
    changed ??= new Map(listing);
    if (!now) changed.delete(name);
    else changed.set(name, slash < 0 ? entryOf(now.mode, now.id) : { kind: "folder" });
  }
  return changed ?? listing;
}

/** Reads only the folders that are asked for, so its cost does not follow the size of the tree. */
export class GitSnapshot implements Snapshot {
  readonly #objects: Objects;
  readonly #load: (folder: string) => Promise<Listing>;
  readonly #listings = new Map<string, Promise<Listing>>();

  private constructor(objects: Objects, load: (folder: string) => Promise<Listing>) {
    this.#objects = objects;
    this.#load = load;
  }

  /** No commit gives no files. */
  static of(objects: Objects, commit: string | undefined): GitSnapshot {
    const snapshot: GitSnapshot = new GitSnapshot(objects, async (folder) => {
      const mayExist = folder === "" || (await snapshot.list("")).has(folder.split("/", 1)[0] as string);
      return commit !== undefined && mayExist ? readTree(objects, `${commit}:${folder}`) : NOTHING;
    });
    return snapshot;
  }

  /** These files after `changes`: the index, for the staged ones. */
  with(changes: readonly ChangedFile[]): GitSnapshot {
    return new GitSnapshot(this.#objects, async (folder) => withChanges(await this.list(folder), folder, changes));
  }

  /** A child commit. It asks git only for folders that this one never listed, and does not keep this one alive. */
  child(commit: string, changes: readonly ChangedFile[]): GitSnapshot {
    return GitSnapshot.#inheriting(this.#objects, this.#listings, commit, changes);
  }

  static #inheriting(
    objects: Objects,
    known: Map<string, Promise<Listing>>,
    commit: string,
    changes: readonly ChangedFile[],
  ) {
    return new GitSnapshot(objects, async (folder) => {
      const inherited = known.get(folder);
      return inherited ? withChanges(await inherited, folder, changes) : readTree(objects, `${commit}:${folder}`);
    });
  }

  list(folder: string): Promise<Listing> {
    const listing = this.#listings.get(folder) ?? this.#load(folder);
    this.#listings.set(folder, listing);
    return listing;
  }

  async read(path: string, { id }: TreeEntry): Promise<Source | undefined> {
    if (id === undefined) return undefined;
    const blob = await this.#objects.read(id, path);
    if (!blob) throw new CannotCheck(`git lacks the content of ${shown(path)} (${id})`, "Fetch it, or run git fsck.");
    return new Source(path, blob.bytes);
  }

  /** For a caller that cannot wait. It starts a git process of its own. */
  readSync(path: string, { id = "" }: TreeEntry): Source {
    return new Source(path, this.#objects.readTextSync(id));
  }
}
