import { expandBraces, GlobIndex } from "./glob.js";
import { addTo } from "./values.js";

export const LONGEST_PATTERN = 1024;

export function isAbsolute(path: string): boolean {
  return /^(?:[a-z]:|~)?[\\/]/i.test(path);
}

export function segments(path: string): string[] {
  return path
    .normalize()
    .split(/[\\/]/)
    .filter((name) => name !== "" && name !== ".");
}

const isGlob = (name: string) => name.includes("*") || name.includes("?");

/** An absolute path may be another machine's, so any tail of it can be the path from our root. */
function tailsOf(names: string[]): string[][] {
  const firstGlob = names.findIndex(isGlob);
  return names.slice(0, firstGlob < 0 ? undefined : firstGlob).map((_, index) => names.slice(index));
}

/** Files, folders and globs as people list them, each with an owner; answers which of them cover a path. */
export class PathSet<Owner> {
  /** A file's own name may hold backslashes, or the marks of a glob. */
  readonly #asWritten = new Map<string, Owner[]>();
  readonly #literals = new Map<string, Owner[]>();
  readonly #globs = new GlobIndex<Owner>();
  /** Most paths are asked for just as they were listed, so the rest of the work waits. */
  readonly #unindexed: [string, Owner][] = [];
  readonly #anywhere: boolean;

  /** With `anywhere`, `a.ts` also covers `src/a.ts`. */
  constructor({ anywhere = false } = {}) {
    this.#anywhere = anywhere;
  }

  static of(patterns: readonly string[], options?: { anywhere: boolean }): PathSet<string> {
    const set = new PathSet<string>(options);
    for (const pattern of patterns) set.add(pattern, pattern);
    return set;
  }

  add(pattern: string, owner: Owner): void {
    if (pattern.length > LONGEST_PATTERN) return;
    addTo(this.#asWritten, pattern, owner);
    this.#unindexed.push([pattern, owner]);
  }

  #index(pattern: string, owner: Owner): void {
    for (const each of expandBraces(pattern)) {
      const whole = segments(each);
      for (const names of isAbsolute(each) ? tailsOf(whole) : [whole]) {
        const floats = this.#anywhere || names.length === 1;
        if (!names.some(isGlob)) addTo(this.#literals, names.join("/"), owner);
        else this.#globs.add([...(floats ? ["**"] : []), ...names, "**"], owner);
      }
    }
  }

  /** Lazy, so that asking for the first owner stays cheap when thousands list the same file. */
  *owners(path: string): Generator<Owner> {
    yield* this.#asWritten.get(path) ?? [];
    for (const [pattern, owner] of this.#unindexed.splice(0)) this.#index(pattern, owner);
    const names = segments(path.slice(0, LONGEST_PATTERN));
    yield* this.#literals.get("") ?? [];
    for (let start = 0; start < (this.#anywhere ? names.length : 1); start++) {
      let run = "";
      for (const name of names.slice(start)) {
        run = run ? `${run}/${name}` : name;
        yield* this.#literals.get(run) ?? [];
      }
    }
    yield* this.#globs.owners(names);
  }

  covers(path: string): boolean {
    return this.#asWritten.has(path) || !this.owners(path).next().done;
  }
}
