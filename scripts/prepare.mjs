// Builds when npm or pnpm packs the package, or installs it from git.
import { execSync } from "node:child_process";
import { existsSync, mkdirSync, realpathSync, rmSync } from "node:fs";
import { basename, join } from "node:path";

// Under `npm install --global <git URL>`, npm leaves out the tools that build it.
if (!existsSync("node_modules/esbuild")) {
  execSync("npm ci --include=dev --ignore-scripts --global=false --location=project --prefix=.", {
    stdio: ["ignore", process.stderr, process.stderr],
  });
}
await import("./build.mjs");

// There npm also links its temporary clone into the global folder, installs through that link, and deletes the clone.
// This script runs twice; the link can go once the inner install, which sets _PACOTE_NO_PREPARE_, has ended.
const { npm_config_global: isGlobal, npm_config_global_prefix: prefix, _PACOTE_NO_PREPARE_: isInner } = process.env;
if (isGlobal === "true" && prefix && !isInner && basename(process.cwd()).startsWith("git-clone")) {
  const link = join(prefix, process.platform === "win32" ? "" : "lib", "node_modules", "dtask-lint");
  if (existsSync(link) && realpathSync(link) === process.cwd()) {
    rmSync(link);
    mkdirSync(link);
  }
}
