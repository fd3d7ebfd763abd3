import type { Commands } from "../command.js";

export const SETUP_COMMANDS: Commands = {};
