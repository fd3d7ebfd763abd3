import { settleOldMarker } from "../edit/old-marker.js";
import type { Repository } from "../git/repository.js";
import type { Terminal } from "../report/terminal.js";
import { orNote } from "./auto-clear.js";

export async function postCommit(repository: Repository, _args: string[], out: Terminal): Promise<boolean> {
  await orNote(out, settleOldMarker(repository));
  return true;
}
