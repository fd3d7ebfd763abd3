import type { Commands } from "../command.js";

export const WORK_COMMANDS: Commands = {
  status: () => import("./status.js"),
  next: () => import("./next.js"),
  graph: () => import("./graph.js"),
  add: () => import("./add.js"),
  show: () => import("./show.js"),
  edit: () => import("./edit.js"),
  confirm: () => import("./confirm.js"),
  move: () => import("./move.js"),
  done: () => import("./done.js"),
  verify: () => import("./verify.js"),
  archive: () => import("./archive.js"),
};
