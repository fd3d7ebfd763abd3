import { recall, remember } from "../base/cache.js";
import { CannotCheck } from "../base/errors.js";
import type { Repository } from "../git/repository.js";
import {
  changesBetween,
  type FileChange,
  type FileVersion,
  fileVersion,
  type GitStatus,
  versionsOnDisk,
} from "../git/worktree.js";
import type { Pending } from "../select/pending.js";

/** All the files of a project, told as a commit and what differs from it. So its size follows the change. */
export interface Content {
  commit: string | undefined;
  changes: [path: string, version: FileVersion][];
}

interface Pass {
  content: Content;
  commands: string[];
}

const MOST_CONTENTS = 4;

export function contentOf({ change, staged }: Pending): Content {
  const changes: Content["changes"] = staged.map(({ path, now }) => [path, fileVersion(now?.mode, now?.id)]);
  return { commit: change.parents[0]?.commit, changes };
}

/** Nothing where git cannot tell the content, as with edits inside a submodule or a file that cannot be read. */
export function contentOnDisk(repository: Repository, { head, paths }: GitStatus): Content | undefined {
  const changes: Content["changes"] = [];
  const versions = unlessGitFails(() => versionsOnDisk(repository, paths));
  for (const { path, inHead } of paths) {
    const version = versions?.get(path);
    if (version === undefined) return undefined;
    if (version !== inHead) changes.push([path, version]);
  }
  return { commit: head, changes };
}

function unlessGitFails<Value>(ask: () => Value): Value | undefined {
  try {
    return ask();
  } catch (error) {
    if (error instanceof CannotCheck) return undefined;
    throw error;
  }
}

/** Which commands have passed on which content, in this worktree. */
export class Passes {
  readonly #repository: Repository;
  readonly #isRecord: (path: string) => boolean;
  #passes = recall<Pass[]>("passes", "") ?? [];

  constructor(repository: Repository, isRecord: (path: string) => boolean) {
    this.#repository = repository;
    this.#isRecord = isRecord;
  }

  /** Those of the commands that have not passed on this content. */
  missing(content: Content, commands: readonly string[]): string[] {
    let missing = [...commands];
    for (const pass of this.#passes) {
      const rest = missing.filter((command) => !pass.commands.includes(command));
      if (rest.length < missing.length && this.isSame(pass.content, content)) missing = rest;
    }
    return missing;
  }

  /** A command that has failed is forgotten for all contents, as it may depend on more than the files. */
  record(content: Content | undefined, passed: string[], failed: readonly string[]): void {
    const kept = this.#passes.map((pass) => ({
      ...pass,
      commands: pass.commands.filter((command) => !failed.includes(command)),
    }));
    const same = kept.find((pass) => JSON.stringify(pass.content) === JSON.stringify(content));
    const added = content ? [{ content, commands: [...new Set([...passed, ...(same?.commands ?? [])])] }] : [];
    this.#passes = [...added, ...kept.filter((pass) => pass !== same)]
      .filter(({ commands }) => commands.length > 0)
      .slice(0, MOST_CONTENTS);
    remember("passes", "", () => this.#passes);
  }

  isSame(one: Content, other: Content): boolean {
    const between = this.#between(one.commit, other.commit);
    if (!between) return false;
    const ofOne = new Map([...between.map(({ path, before }) => [path, before] as const), ...one.changes]);
    const ofOther = new Map([...between.map(({ path, after }) => [path, after] as const), ...other.changes]);
    return [...ofOne.keys(), ...ofOther.keys()].every(
      (path) => ofOne.get(path) === ofOther.get(path) || this.#isRecord(path),
    );
  }

  #between(one: string | undefined, other: string | undefined): FileChange[] | undefined {
    if (one === other) return [];
    // The earlier commit may have been pruned since.
    return one && other ? unlessGitFails(() => changesBetween(this.#repository, one, other)) : undefined;
  }
}
