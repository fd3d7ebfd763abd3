import { shown } from "../base/text.js";

// With the words around it, a line stays within the 100 characters that commitlint allows.
const LONGEST_COMMAND = 58;

/** The value of the `Evidence:` line for a check that has passed. */
export function evidenceFor(command: string): string {
  const oneLine = command.trim().replace(/\s+/g, " ");
  return `L3 (dtask-lint ran \`${shown(shown(oneLine, LONGEST_COMMAND), LONGEST_COMMAND)}\`: passed)`;
}

/** Whether the value of an `Evidence:` line says that the hook ran a check. Anyone can type it, so `verify` trusts none. */
export function isProven(value: string): boolean {
  return /^L3 \(dtask-lint ran `.*`: passed\)$/.test(value.trim());
}
