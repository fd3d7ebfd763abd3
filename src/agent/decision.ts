/** What the guard says to a tool call. It says nothing to let one pass. */
export interface Decision {
  /** `block` goes to the agent, and `ask` to the person. */
  kind: "block" | "ask";
  reason: string;
}

export const block = (reason: string): Decision => ({ kind: "block", reason });
export const ask = (reason: string): Decision => ({ kind: "ask", reason });
