// Builds when npm or pnpm packs the package, or installs it from git.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";

// Under `npm install --global <git URL>`, npm leaves out the tools that build it.
if (!existsSync("node_modules/esbuild")) {
  execSync("npm ci --include=dev --ignore-scripts --global=false --location=project --prefix=.", {
    stdio: ["ignore", process.stderr, process.stderr],
  });
}
await import("./build.mjs");
