import { stdout } from "../../base/stdio.js";
import { uninstall } from "../../install/uninstall.js";
import { Terminal } from "../../report/terminal.js";
import { command } from "../options.js";
import { listingChanges, printAdvice, setupHere } from "./shared.js";

const HELP = `Usage: dtask-lint uninstall

Removes what init added: hooks, merge driver, pipeline files, and the guard and text for
coding agents. Files that it shared with you are as they were. The ledger and the config stay.

Example:
  dtask-lint uninstall && npm uninstall dtask-lint
`;

export const run = command({ help: HELP, options: {} }, async () => {
  const out = new Terminal(stdout);
  const setup = await setupHere();
  await listingChanges(setup, out, () => uninstall(setup));
  const kept = "Your tasks, the config and the dtask-lint package stay.";
  out.line(setup.changes.length > 0 ? kept : "Nothing of dtask-lint is installed here.");
  printAdvice(out, setup.advice);
  return 0;
});
