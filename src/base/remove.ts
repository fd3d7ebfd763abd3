import { unlinkSync } from "node:fs";
import { errorCode } from "./errors.js";
import { retryWhileInUse } from "./files.js";

/** Deletes a file if it is there. `rmSync` would first load the code that deletes trees. */
export function removeFile(path: string): void {
  try {
    retryWhileInUse(() => unlinkSync(path));
  } catch (error) {
    if (errorCode(error) !== "ENOENT") throw error;
  }
}
