import { CONFIG_FILE } from "../config/config.js";
import type { GitContext } from "../facts/context.js";
import { everHadConfig } from "../facts/exemptions.js";
import { readVersion, type Version } from "../facts/version.js";
import type { CommitLink, CommitWithFiles } from "../git/commits.js";
import { GitSnapshot } from "../snapshot/git.js";

interface Visited {
  snapshot: GitSnapshot;
  version?: Version;
  /** The set-up commit is this one or an ancestor. */
  isSetUp?: boolean;
}

/** Keeps each commit's version until its last child has been judged, and no longer. */
export class Frontier {
  readonly #context: GitContext;
  readonly #visited = new Map<string, Visited>();
  readonly #childrenLeft = new Map<string, number>();
  #lastVersion: Version | undefined;

  constructor(context: GitContext, links: readonly CommitLink[]) {
    this.#context = context;
    for (const { parents } of links)
      for (const id of parents) this.#childrenLeft.set(id, (this.#childrenLeft.get(id) ?? 0) + 1);
  }

  enter({ id, parents, files }: CommitWithFiles): void {
    const parent = parents[0] === undefined ? undefined : this.#at(parents[0]);
    if (parent) this.#visited.set(id, { snapshot: parent.snapshot.child(id, files) });
  }

  leave({ id, parents }: CommitLink): void {
    for (const parent of parents) this.#childrenLeft.set(parent, (this.#childrenLeft.get(parent) ?? 0) - 1);
    for (const each of [id, ...parents]) if (!this.#childrenLeft.get(each)) this.#visited.delete(each);
  }

  async versionOf(id: string, previous = this.#lastVersion): Promise<Version> {
    const visited = this.#at(id);
    visited.version ??= await readVersion(this.#context, visited.snapshot, previous, id);
    this.#lastVersion = visited.version;
    return visited.version;
  }

  async isSetUp({ id, parents }: CommitLink): Promise<boolean> {
    const visited = this.#at(id);
    visited.isSetUp =
      (await visited.snapshot.list("")).has(CONFIG_FILE) ||
      parents.some((parent) => this.#at(parent).isSetUp ?? everHadConfig(this.#context.repository, [parent]));
    return visited.isSetUp;
  }

  #at(id: string): Visited {
    const visited = this.#visited.get(id) ?? { snapshot: GitSnapshot.of(this.#context.repository.objects, id) };
    this.#visited.set(id, visited);
    return visited;
  }
}
