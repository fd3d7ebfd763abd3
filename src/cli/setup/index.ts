import type { Commands } from "../command.js";

export const SETUP_COMMANDS: Commands = {
  init: () => import("./init.js"),
  uninstall: () => import("./uninstall.js"),
  doctor: () => import("./doctor.js"),
};
