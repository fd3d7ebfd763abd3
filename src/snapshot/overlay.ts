import { Source } from "../base/source.js";
import type { Snapshot, TreeEntry } from "./snapshot.js";

/** `base` as it would be with these texts written; `null` deletes a file. For judging an edit before it is made. */
export function overlay(base: Snapshot | undefined, files: ReadonlyMap<string, string | null>): Snapshot {
  return {
    async list(folder) {
      const prefix = folder === "" ? "" : `${folder}/`;
      const listing = new Map<string, TreeEntry>(await base?.list(folder));
      for (const [path, text] of files) {
        if (!path.startsWith(prefix)) continue;
        const [name = "", ...below] = path.slice(prefix.length).split("/");
        if (text !== null) listing.set(name, { kind: below.length > 0 ? "folder" : "file" });
        else if (below.length === 0) listing.delete(name);
      }
      return listing;
    },
    async read(path, entry) {
      const text = files.get(path);
      if (text === undefined) return base?.read(path, entry);
      return text === null ? undefined : new Source(path, text);
    },
  };
}
