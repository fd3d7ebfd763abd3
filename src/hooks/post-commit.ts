import { settleOldMarker } from "../edit/old-marker.js";
import type { Repository } from "../git/repository.js";
import type { Terminal } from "../report/terminal.js";
import { notingFailure } from "./auto-clear.js";

/** Only a commit that version 0.1.0 began leaves work for this hook. */
export async function postCommit(repository: Repository, _args: string[], out: Terminal): Promise<boolean> {
  await notingFailure(out, settleOldMarker(repository));
  return true;
}
