// The program: dist/cli.cjs starts dist/main.cjs, in which each module runs when it is first imported.
// All of it is CommonJS, as V8's code cache is open only to scripts. So a top-level `await` fails the build.
import { createHash } from "node:crypto";
import { chmodSync, readFileSync } from "node:fs";
import { build } from "esbuild";

// Every command reads main.cjs, so each large library that few of them need gets a file of its own.
const LIBRARIES = ["markdown-it", "simple-git", "smol-toml", "toml-eslint-parser", "unbash", "yaml"];

const librariesApart = {
  name: "libraries-apart",
  setup({ onResolve }) {
    onResolve({ filter: new RegExp(`^(${LIBRARIES.join("|")})$`) }, ({ path }) => ({
      path: `./${path}.cjs`,
      external: true,
    }));
  },
};

export async function writeProgram(shared) {
  const options = { ...shared, format: "cjs", minify: true };
  const results = await Promise.all([
    build({
      ...options,
      entryPoints: ["src/cli/main.ts"],
      outfile: "dist/main.cjs",
      plugins: [librariesApart],
      sourcemap: true,
      sourcesContent: false,
    }),
    ...LIBRARIES.map((name) => {
      const stdin = { contents: `module.exports = require("${name}");`, resolveDir: "." };
      return build({ ...options, stdin, outfile: `dist/${name}.cjs` });
    }),
  ]);

  const hash = createHash("sha256");
  for (const name of ["main", ...LIBRARIES]) hash.update(readFileSync(`dist/${name}.cjs`));
  const define = { BUILD_ID: JSON.stringify(hash.digest("hex")) };
  const launcher = await build({
    ...options,
    entryPoints: ["src/cli/launch.ts"],
    outfile: "dist/cli.cjs",
    minify: false,
    define,
  });
  chmodSync("dist/cli.cjs", 0o755);
  return [...results, launcher];
}
