import type { Commands } from "./command.js";
import { SETUP_COMMANDS } from "./setup/index.js";
import { WORK_COMMANDS } from "./tasks/index.js";

/** With none of these words, the command is a check. */
export const COMMANDS: Commands = {
  hook: () => import("./hook.js"),
  explain: () => import("./explain.js"),
  ...SETUP_COMMANDS,
  ...WORK_COMMANDS,
};
