import { clearStaged } from "../edit/clear-staged.js";
import { settleClear } from "../edit/settle.js";
import { findCaller } from "../git/caller.js";
import type { Repository } from "../git/repository.js";
import { newReport } from "../judge/report.js";
import type { Terminal } from "../report/terminal.js";
import { TextReporter } from "../report/text.js";
import { isRefused, judgePending } from "./at-commit.js";
import { orNote } from "./or-note.js";

export async function preCommit(repository: Repository, _args: string[], out: Terminal): Promise<boolean> {
  // An abandoned commit may have left its clear in the index. `git commit <path>` hands us another index, so it waits.
  if (!process.env.GIT_INDEX_FILE?.includes("next-index-")) await orNote(out, settleClear(repository));

  const judged = await judgePending(repository, findCaller());
  const refused = isRefused(judged);
  // The pre-commit framework fails a hook after which the index and the disk differ.
  const isCleared = !refused && process.env.PRE_COMMIT !== "1" && (await orNote(out, clearStaged(judged.pending)));
  const { ofFiles, older, notes } = judged.verdict;
  const findings = isCleared ? ofFiles.filter(({ rule }) => rule !== "deps/done") : ofFiles;
  new TextReporter(out).end(
    newReport({ findings, older, notes, checked: refused ? ["the staged files; nothing was committed"] : [] }),
  );
  return !refused;
}
