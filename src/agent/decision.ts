/** What the guard says to a tool call. It says nothing to let one pass. */
export interface Decision {
  /** `block` goes to the agent, and `ask` to the person. */
  kind: "block" | "ask";
  reason: string;
}

export const block = (reason: string): Decision => ({ kind: "block", reason });
export const ask = (reason: string): Decision => ({ kind: "ask", reason });

/** One answer covers a whole call: a block, or else every question. */
export function combined(decisions: readonly (Decision | undefined)[]): Decision | undefined {
  const questions = new Set(decisions.flatMap((decision) => decision?.reason ?? []));
  const blocked = decisions.find((decision) => decision?.kind === "block");
  return blocked ?? (questions.size > 0 ? ask([...questions].join("\n\n")) : undefined);
}
