import { existsSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";

/**
 * What to start for a program's name. Windows would look in the current folder first, where a cloned repository may
 * have put a program of its own. So there it is a full path from the PATH, or undefined if there is none.
 */
export function findProgram(name: string): string | undefined {
  if (process.platform !== "win32") return name;
  return (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder.replaceAll('"', ""), `${name}.exe`))
    .find((path) => isAbsolute(path) && existsSync(path));
}
