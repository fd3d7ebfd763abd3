import { type Task, textsOf } from "./task.js";

/** A command that must succeed before a task is Done. */
export interface Check {
  /** Where it is written down. */
  source: "task" | "script" | "config";
  command: string;
  /** Where it runs, from the repository's root. */
  folder: string;
  script?: { path: string; text: string };
}

export interface TaskChecks {
  checks: Check[];
  /** The numbers of the acceptance items that only typed evidence can answer for. */
  manual: number[];
}

/** What a check really runs. */
export const checkText = ({ command, script }: Check) => script?.text ?? command;

export const isManual = (entry: unknown) => typeof entry !== "string" || entry.trim().toLowerCase() === "manual";

export function itemNumbers(task: Task | undefined): number[] {
  return textsOf(task?.requirement.acceptance).map((_, index) => index + 1);
}

/** An item that a list under `verify` leaves out is manual too. */
export function manualItems(task: Task | undefined): number[] {
  const verify = task?.requirement.verify;
  if (verify == null) return [];
  return itemNumbers(task).filter((number) => isManual(Array.isArray(verify) ? verify[number - 1] : verify));
}

export const checkKey = ({ folder, command }: Check) => `${folder}\0${command}`;
