import type { Commands } from "../command.js";

export const WORK_COMMANDS: Commands = {};
