import type { Answer } from "../base/answer.js";

export interface NextRequest {
  /** A plan or change by name, where a format has several. */
  name?: string;
  parallel: boolean;
  start: boolean;
}

export interface AddRequest {
  title?: string;
  description?: string;
  category?: string;
  acceptance: string[];
  steps: string[];
  blockedBy: string[];
  files: string[];
  verify?: string[];
}

export interface MoveRequest {
  /** An id, a name or a path, as typed. */
  target: string;
  status: string;
  reason?: string;
  next?: string;
}

/** The ledger or a plan format, as the commands see it. Each method takes the lock itself if it writes. */
export interface TaskSource {
  status(): Promise<Answer>;
  next(request: NextRequest): Promise<Answer>;
  add?(request: AddRequest): Promise<Answer>;
  move?(request: MoveRequest): Promise<Answer>;
}
