import { pathIn } from "../../base/paths.js";
import { foldersUp, hasFile, readText } from "../files.js";

export interface PackageManager {
  /** The command that starts it. */
  name: "npm" | "pnpm" | "yarn" | "bun";
  /** Yarn 2 and later run no `prepare` script, and by default make no node_modules. */
  isBerry: boolean;
  /** The lock file, from the root. In a workspace it lies above the package. */
  lock: string | undefined;
}

const LOCK_FILES = {
  "pnpm-lock.yaml": "pnpm",
  "yarn.lock": "yarn",
  "bun.lock": "bun",
  "bun.lockb": "bun",
  "package-lock.json": "npm",
} as const;

/** The one that installs the package in this folder. */
export function packageManagerOf(root: string, packageFolder = ""): PackageManager {
  const folders = foldersUp(packageFolder);
  const named = folders
    .map((folder) =>
      /"packageManager"\s*:\s*"(npm|pnpm|yarn|bun)@(\d+)/.exec(readText(root, pathIn(folder, "package.json")) ?? ""),
    )
    .find((match) => match !== null);
  const [lock, locker] =
    folders
      .flatMap((folder) => Object.entries(LOCK_FILES).map(([file, name]) => [pathIn(folder, file), name] as const))
      .find(([path, name]) => name === (named?.[1] ?? name) && hasFile(root, path)) ?? [];
  const name = locker ?? (named?.[1] as PackageManager["name"] | undefined) ?? "npm";
  const hasBerryLock = () => lock !== undefined && /^__metadata:/m.test(readText(root, lock) ?? "");
  return { name, lock, isBerry: name === "yarn" && (named ? named[2] !== "1" : hasBerryLock()) };
}

/** The shell lines that install the project's packages on a machine that has only Node. */
export function installLines({ name, isBerry, lock }: PackageManager): string[] {
  if (name === "npm") return [`npm ${lock ? "ci" : "install"} --include=dev`];
  const frozen = isBerry ? "--immutable" : "--frozen-lockfile";
  return [
    name === "bun" ? "npm install --global bun" : "corepack enable",
    `${name} install${lock ? ` ${frozen}` : ""}`,
  ];
}
