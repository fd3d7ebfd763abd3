import { unwatched } from "../base/values.js";
import { CONFIG_FILE, type Config } from "../config/config.js";
import type { GitContext } from "../facts/context.js";
import { historyOf, mayNameTask, readWindowAsync } from "../facts/history.js";
import { isArchiveName, USUAL_PATHS } from "../formats/dtask/find.js";
import { isPlanFile } from "../formats/registry.js";
import { type CommitLink, type CommitWithFiles, commitsWithFiles } from "../git/commits.js";
import { SUBMODULE_MODE } from "../git/diff.js";
import { fetchBlobs } from "../git/partial-clone.js";
import { queryAsync } from "../git/run.js";

// Nothing is judged until the first page is read, so it is short.
const FIRST_PAGE = 64;
const LONGEST_PAGE = 512;
const READ_AHEAD = 8;

export interface Page {
  commits: CommitWithFiles[];
  /** Settles when the history knows the lines that they change. */
  counted: Promise<void>;
}

const isLedgerFile = ({ ledger }: Config, path: string) =>
  (ledger ?? USUAL_PATHS).includes(path) || isArchiveName(path);

/** The blobs that judging these commits reads: the lists and the config, and what a task's commits change. */
function blobsOf({ config }: GitContext, commits: readonly CommitWithFiles[]): string[] {
  const isRead = (path: string) => path === CONFIG_FILE || isLedgerFile(config, path) || isPlanFile(path, config);
  const files = commits.flatMap((commit) =>
    mayNameTask(commit) ? commit.files : commit.files.filter(({ path }) => isRead(path)),
  );
  return files
    .flatMap(({ was, now }) => [was, now])
    .flatMap((blob) => (blob && blob.mode !== SUBMODULE_MODE ? blob.id : []));
}

/** `base` is given for the first page, whose tasks may have begun before the range. */
async function readPage(context: GitContext, links: readonly CommitLink[], base?: string): Promise<Page> {
  const history = historyOf(context.repository);
  const [commits, earlier] = await Promise.all([
    queryAsync(context.repository.root, commitsWithFiles(links)),
    base === undefined ? [] : readWindowAsync(context.repository, base),
  ]);
  await fetchBlobs(context.repository, () => blobsOf(context, commits));
  history.remember([...earlier, ...commits]);
  return { commits, counted: unwatched(history.countAhead(commits, earlier)) };
}

/** The commits with their messages and files, a page at a time. Git reads the next page while this one is judged. */
export async function* pagesOf(context: GitContext, links: readonly CommitLink[]): AsyncGenerator<Page> {
  let start = 0;
  const begin = (base?: string) => {
    const page = links.slice(start, start + Math.min(FIRST_PAGE + start * 2, LONGEST_PAGE));
    start += page.length;
    return page.length > 0 ? unwatched(readPage(context, page, base)) : undefined;
  };
  let next = begin(links[0]?.parents[0]);
  while (next) {
    const page = await next;
    next = begin();
    yield page;
  }
}

/** Asks git for the ledgers of a page's commits a few commits before they are judged. */
export class LedgerFetcher {
  readonly #objects: GitContext["repository"]["objects"];
  readonly #ledgers: { path: string; id: string }[][];
  #asked = 0;

  constructor({ repository, config }: GitContext, page: readonly CommitWithFiles[]) {
    this.#objects = repository.objects;
    this.#ledgers = page.map(({ files }) =>
      files.flatMap(({ path, now }) => (now && isLedgerFile(config, path) ? { path, id: now.id } : [])),
    );
  }

  reach(index: number): void {
    if (this.#asked > index + READ_AHEAD / 2) return;
    const from = Math.max(this.#asked, index);
    this.#asked = index + READ_AHEAD;
    this.#objects.prefetch(this.#ledgers.slice(from, this.#asked).flat());
  }

  leave(index: number): void {
    for (const { id } of this.#ledgers[index] ?? []) this.#objects.forget(id);
  }
}
