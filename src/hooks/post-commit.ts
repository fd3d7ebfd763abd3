import { settleClear } from "../edit/settle.js";
import { describeEdges } from "../edit/work-log.js";
import type { Repository } from "../git/repository.js";
import type { Terminal } from "../report/terminal.js";
import { orNote } from "./or-note.js";

const MOST_LINES = 20;

export async function postCommit(repository: Repository, _args: string[], out: Terminal): Promise<boolean> {
  const changes = await orNote(out, settleClear(repository));
  const lines = changes ? describeEdges(changes) : [];
  for (const line of lines.slice(0, MOST_LINES)) out.line(line);
  if (lines.length > MOST_LINES) out.line(`… and ${lines.length - MOST_LINES} more`);
  return true;
}
