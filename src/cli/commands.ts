/** Each is loaded when it is called, and returns the exit code. With none of these words, the command is a check. */
export const COMMANDS: Record<string, () => Promise<{ run(args: string[]): Promise<number> }>> = {
  hook: () => import("./hook.js"),
  explain: () => import("./explain.js"),
  init: () => import("./setup/init.js"),
  uninstall: () => import("./setup/uninstall.js"),
  doctor: () => import("./setup/doctor.js"),
  status: () => import("./tasks/status.js"),
  next: () => import("./tasks/next.js"),
  graph: () => import("./tasks/graph.js"),
  add: () => import("./tasks/add.js"),
  show: () => import("./tasks/show.js"),
  edit: () => import("./tasks/edit.js"),
  confirm: () => import("./tasks/confirm.js"),
  move: () => import("./tasks/move.js"),
  done: () => import("./tasks/done.js"),
  verify: () => import("./tasks/verify.js"),
  archive: () => import("./tasks/archive.js"),
};
