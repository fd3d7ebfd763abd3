import { execFile } from "node:child_process";
import { cpSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";

const TSC = "node_modules/typescript/bin/tsc";
const DECLARE =
  "--ignoreConfig --declaration --emitDeclarationOnly --noCheck --module nodenext --types node --rootDir src";

/** Writes the declarations of these modules and of what they import, and no others. */
export async function writeTypes(entries) {
  const all = "dist/all-types";
  try {
    const sources = entries.map((name) => `src/${name}.ts`);
    await promisify(execFile)(process.execPath, [TSC, ...DECLARE.split(" "), "--outDir", all, ...sources]);
    const needed = new Set(entries.map((name) => `${name}.d.ts`));
    for (const file of needed) {
      cpSync(join(all, file), join("dist", file));
      for (const [, name] of readFileSync(join(all, file), "utf8").matchAll(/(?:from |import\()"([^"]+)"/g)) {
        if (!name.startsWith(".")) throw new Error(`${file} imports ${name}, which users do not have`);
        needed.add(join(dirname(file), name.replace(/\.js$/, ".d.ts")));
      }
    }
  } finally {
    rmSync(all, { recursive: true, force: true });
  }
}
