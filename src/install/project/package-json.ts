import { pathIn } from "../../base/paths.js";
import { isRecord } from "../../base/values.js";
import { readText } from "../files.js";
import { append, readObject, remove, replace, wrongShape } from "../json-edit.js";
import { editFile, type Setup } from "../setup.js";
import { packageManagerOf } from "./package-manager.js";

// A production install lacks the program, and must not fail. This line reads the same in sh and in cmd.exe.
const ACTIVATE = "dtask-lint init --activate || echo dtask-lint hooks are off";

export const packagePath = ({ packageFolder = "" }: Setup) => pathIn(packageFolder, "package.json");

export const readPackage = (root: string, path: string) => readObject(path, readText(root, path) ?? "");

/** What package.json asks to install for dtask-lint: a version, a URL or a path. */
export function declaredVersion(setup: Setup): string | undefined {
  const { devDependencies, dependencies } = readPackage(setup.root, packagePath(setup));
  const versions = [devDependencies, dependencies].map((list) => isRecord(list) && list["dtask-lint"]);
  return versions.find((version) => typeof version === "string");
}

function withActivation(path: string, text: string, name: string): string {
  const { scripts } = readObject(path, text);
  if (scripts === undefined) return append(text.trim() ? text : "{}\n", [], "scripts", { [name]: ACTIVATE });
  if (!isRecord(scripts)) throw wrongShape(path, ["scripts"], "an object");
  const script = scripts[name];
  if (script === undefined) return append(text, ["scripts"], name, ACTIVATE);
  if (typeof script !== "string") throw wrongShape(path, ["scripts", name], "text");
  if (script.includes("dtask-lint init")) return text;
  if (script.trim() === "") return replace(text, ["scripts", name], ACTIVATE);
  // Ours goes last, after any hook manager that the script starts, unless the script cannot be continued.
  const mustLead = /#|\b(?:exit|exec)\b/.test(script) || /[;&]$/.test(script.trim());
  return replace(text, ["scripts", name], mustLead ? `(${ACTIVATE}) && ${script}` : `${script} && (${ACTIVATE})`);
}

function withoutActivation(path: string, text: string, name: string): string {
  const { scripts } = readObject(path, text);
  const script = isRecord(scripts) ? scripts[name] : undefined;
  if (typeof script !== "string" || !script.includes(ACTIVATE)) return text;
  if (script === ACTIVATE) return remove(text, ["scripts", name]);
  return replace(text, ["scripts", name], script.replace(` && (${ACTIVATE})`, "").replace(`(${ACTIVATE}) && `, ""));
}

/** Makes each teammate's install switch the hooks and the merge driver on. */
export async function addActivation(setup: Setup): Promise<void> {
  const path = packagePath(setup);
  const { isBerry } = packageManagerOf(setup.root, setup.packageFolder);
  await editFile(setup, path, (text) =>
    isBerry
      ? withActivation(path, withoutActivation(path, text, "prepare"), "postinstall")
      : withActivation(path, text, "prepare"),
  );
  if (isBerry && setup.toCommit.has(path) && readPackage(setup.root, path).private !== true)
    setup.advice.push(
      `Yarn runs no "prepare" script, so "postinstall" in ${path} switches the hooks on for teammates.\n` +
        "If you publish this package, take that script out when you pack it, as the tool pinst does.",
    );
}

export function removeActivation(setup: Setup): Promise<void> {
  const path = packagePath(setup);
  return editFile(setup, path, (text) =>
    withoutActivation(path, withoutActivation(path, text, "prepare"), "postinstall"),
  );
}
