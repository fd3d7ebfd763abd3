export const STATUSES = ["InDraft", "InSpec", "InProgress", "InReview", "Done", "Cancelled"] as const;
export type Status = (typeof STATUSES)[number];

export const STEPS: Record<Status, readonly Status[]> = {
  InDraft: ["InSpec", "Cancelled"],
  InSpec: ["InDraft", "InProgress"],
  InProgress: ["InSpec", "InReview", "Cancelled"],
  InReview: ["InProgress", "Done", "Cancelled"],
  Done: [],
  Cancelled: ["InSpec"],
};

// Each test is false for a status that could not be read, so that it gives one finding and no more.

export function isClosed(status: Status | undefined): boolean {
  return status === "Done" || status === "Cancelled";
}

export function isOpen(status: Status | undefined): boolean {
  return status !== undefined && !isClosed(status);
}

/** InProgress or InReview. */
export function isUnderway(status: Status | undefined): boolean {
  return status === "InProgress" || status === "InReview";
}

/** InProgress or later. */
export function isStarted(status: Status | undefined): boolean {
  return isUnderway(status) || status === "Done";
}

/** Open, and past InDraft. */
export function isConfirmed(status: Status | undefined): boolean {
  return status === "InSpec" || isUnderway(status);
}

/** The status that a spelling such as `done` or `in_progress` stands for. */
export function statusNamed(value: unknown): Status | undefined {
  if (typeof value !== "string") return undefined;
  const letters = value
    .toLowerCase()
    .replace(/[\s_-]/g, "")
    .replace("canceled", "cancelled");
  return STATUSES.find((status) => status.toLowerCase() === letters);
}
