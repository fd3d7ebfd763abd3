import { isRecord } from "../base/values.js";
import { pathIn } from "../snapshot/snapshot.js";
import { append, readObject, remove, replace, wrongShape } from "./json-edit.js";
import { editFile, readText, type Setup } from "./setup.js";

// A production install lacks the program, and must not fail. This line reads the same in sh and in cmd.exe.
const ACTIVATE = "dtask-lint init --activate || echo dtask-lint hooks are off";
const PREPARE = ["scripts", "prepare"];

export const packagePath = ({ packageFolder }: Setup) => pathIn(packageFolder ?? "", "package.json");

/** What package.json asks to install for dtask-lint: a version, a URL or a path. */
export function declaredVersion(setup: Setup): string | undefined {
  const path = packagePath(setup);
  const { devDependencies, dependencies } = readObject(path, readText(setup.root, path) ?? "");
  const versions = [devDependencies, dependencies].map((list) => isRecord(list) && list["dtask-lint"]);
  return versions.find((version) => typeof version === "string");
}

/** Makes each teammate's install switch the hooks and the merge driver on. */
export function addPrepare(setup: Setup): Promise<void> {
  const path = packagePath(setup);
  return editFile(setup, path, (text) => {
    const { scripts } = readObject(path, text);
    if (scripts === undefined) return append(text.trim() ? text : "{}\n", [], "scripts", { prepare: ACTIVATE });
    if (!isRecord(scripts)) throw wrongShape(path, ["scripts"], "an object");
    const { prepare } = scripts;
    if (prepare === undefined) return append(text, ["scripts"], "prepare", ACTIVATE);
    if (typeof prepare !== "string") throw wrongShape(path, PREPARE, "text");
    if (prepare.includes("dtask-lint init")) return text;
    if (prepare.trim() === "") return replace(text, PREPARE, ACTIVATE);
    // Ours goes last, after any hook manager that the script starts, unless the script cannot be continued.
    const mustLead = /#|\b(?:exit|exec)\b/.test(prepare) || /[;&]$/.test(prepare.trim());
    return replace(text, PREPARE, mustLead ? `(${ACTIVATE}) && ${prepare}` : `${prepare} && (${ACTIVATE})`);
  });
}

export function removePrepare(setup: Setup): Promise<void> {
  const path = packagePath(setup);
  return editFile(setup, path, (text) => {
    const { scripts } = readObject(path, text);
    const prepare = isRecord(scripts) ? scripts.prepare : undefined;
    if (typeof prepare !== "string" || !prepare.includes(ACTIVATE)) return text;
    if (prepare === ACTIVATE) return remove(text, PREPARE);
    return replace(text, PREPARE, prepare.replace(` && (${ACTIVATE})`, "").replace(`(${ACTIVATE}) && `, ""));
  });
}
