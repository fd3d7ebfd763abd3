import { expandBraces } from "../base/glob.js";
import { isAbsolute, LONGEST_PATTERN, PathSet, segments } from "../base/path-set.js";
import { memoized } from "../base/values.js";
import type { Task } from "./task.js";

const MOST_TRIED = 50;

/** A path's folders from the top down, then the path: `a`, `a/b`, `a/b/c.ts`. */
function prefixesOf(path: string): string[] {
  const names = segments(path);
  return names.map((_, index) => names.slice(0, index + 1).join("/"));
}

const scopeOf = memoized((task: Task) => {
  const paths = task.files
    .filter(({ length }) => length <= LONGEST_PATTERN)
    .flatMap((written) => expandBraces(written).map((path) => ({ written, path })));
  return paths.map((entry) => ({ ...entry, prefixes: prefixesOf(entry.path), isGlob: /[*?]/.test(entry.path) }));
});

/** The `files_modified` of tasks that are being worked on. */
export class FileClaims {
  readonly #covering = new PathSet<Task>();
  /** A task by each folder above its files, for a newcomer that lists the whole folder. */
  readonly #below = new Map<string, Task>();
  readonly #tasks: Task[] = [];

  add(task: Task): void {
    this.#tasks.push(task);
    for (const { path, prefixes } of scopeOf(task)) {
      this.#covering.add(path, task);
      for (const prefix of prefixes) this.#below.set(prefix, task);
    }
  }

  /** An entry of this task that another task has claimed, in whole or in part. */
  clashWith(task: Task): { other: Task; path: string } | undefined {
    for (const { written, path, prefixes, isGlob } of scopeOf(task)) {
      const other = this.#covering.owners(path).next().value ?? this.#below.get(prefixes.at(-1) ?? "");
      const found = other ?? (isGlob || isAbsolute(path) ? this.#coveredBy(path) : undefined);
      if (found) return { other: found, path: written };
    }
    return undefined;
  }

  /** Globs and other machines' paths have no key to look up, so the latest claims are tried one by one. */
  #coveredBy(pattern: string): Task | undefined {
    const set = PathSet.of([pattern]);
    return this.#tasks.slice(-MOST_TRIED).find(({ files }) => files.some((path) => set.covers(path)));
  }
}
