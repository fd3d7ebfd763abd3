import type { LineCounts } from "../git/diff.js";
import type { Message } from "../message/read.js";
import type { State } from "./state.js";

/** What a gate chooses to have judged: a step from `parents` to `after`. */
export interface Subject {
  after: State;
  /** None for a first commit. */
  parents: readonly State[];
  /** Against the first parent. Absent when only a message is at hand. */
  files: string[] | undefined;
  message?: Message;
  author?: string;
  /** The lines that this step changes. */
  lines?: () => LineCounts;
  /** Set for a commit that is still being made. */
  pending?: {
    /** Text that may name the commit being reverted, for gates that run before there is a message. */
    revertHint: () => string;
    unstaged?: () => string[];
  };
}

export function parentIds({ parents }: Subject): string[] {
  return parents.flatMap(({ commit }) => commit ?? []);
}
