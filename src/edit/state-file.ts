import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { makeFolder, removeFile, renameFile } from "../base/files.js";
import { type Repository, stateFolder } from "../git/repository.js";
import { readDiskFile } from "../snapshot/disk.js";

/** A JSON file in a worktree's git directory. A damaged one reads as absent, so that it stops no commit. */
export function stateFile<Value>(name: string, isValid: (value: Value) => boolean) {
  const pathIn = (repository: Repository) => join(stateFolder(repository), name);
  return {
    read(repository: Repository): Value | undefined {
      const text = readDiskFile(pathIn(repository))?.text;
      try {
        const value: Value | undefined = text && JSON.parse(text);
        return value && isValid(value) ? value : undefined;
      } catch {
        return undefined;
      }
    },
    write(repository: Repository, value: Value): void {
      const path = pathIn(repository);
      makeFolder(stateFolder(repository));
      writeFileSync(`${path}.new`, JSON.stringify(value));
      renameFile(`${path}.new`, path);
    },
    remove: (repository: Repository) => removeFile(pathIn(repository)),
  };
}
