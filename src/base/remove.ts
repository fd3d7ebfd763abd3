import { unlinkSync } from "node:fs";
import { errorCode } from "./errors.js";

/** Deletes a file if it is there. `rmSync` would first load the code that deletes trees. */
export function removeFile(path: string): void {
  try {
    unlinkSync(path);
  } catch (error) {
    if (errorCode(error) !== "ENOENT") throw error;
  }
}
