import { CONFIG_FILE } from "../config/config.js";
import type { LineCounts } from "../git/diff.js";
import type { Message } from "../message/read.js";
import type { Version } from "./version.js";

/** What a gate has judged: a step from `parents` to `after`. */
export interface Change {
  after: Version;
  /** None for a first commit. */
  parents: readonly Version[];
  /** Against the first parent. Absent when only a message is at hand. */
  files: string[] | undefined;
  message?: Message;
  author?: string;
  /** In seconds. */
  authorTime?: number;
  /** The lines that this step changes. */
  lines?: () => LineCounts;
  /** Set for a commit that a host made. Once it has landed, it is too late to mend it. */
  host?: { isLanded(): boolean };
  /** Set for a commit that is still being made. */
  pending?: {
    /** Text that may name the commit being reverted, for gates that run before there is a message. */
    revertHint: () => string;
    unstaged?: () => string[];
  };
}

export function changesConfigAlone({ files, parents }: Change): boolean {
  return files?.length === 1 && files[0] === CONFIG_FILE && parents.length === 1;
}

export function parentIds({ parents }: Change): string[] {
  return parents.flatMap(({ commit }) => commit ?? []);
}
