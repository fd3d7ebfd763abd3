#!/usr/bin/env node
// Starts the program, from V8's code cache or, for debugging, with source maps.
import { createRequire } from "node:module";
import { cachingRequire } from "./code-cache.js";
import type * as Main from "./main.js";

/** A hash of the program's files: see scripts/build/program.mjs. */
declare const BUILD_ID: string;

/** Each command keeps the compiled code that it needs, and no other. A wrong guess costs only time. */
function commandName([command = "", hook = ""]: string[]): string {
  const name = /^[a-z][a-z-]{0,23}$/.exec(command === "hook" ? hook : command)?.[0];
  return name ?? (/^(?:$|--(?!fix|cwd|help|version))/.test(command) ? "commits" : "files");
}

const isDebugging = Boolean(process.env.DTASK_LINT_DEBUG);
if (isDebugging) process.setSourceMapsEnabled(true);
const load = isDebugging
  ? createRequire(__filename)
  : cachingRequire(__dirname, commandName(process.argv.slice(2)), BUILD_ID);
(load("./main.cjs") as typeof Main).start(BUILD_ID);
