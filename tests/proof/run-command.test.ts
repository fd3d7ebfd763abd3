import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { runCommand } from "../../src/proof/run-command.js";
import { scratch } from "../support/repo.js";
import { expectEnded, pidIn } from "./support.js";

const run = (command, { root = scratch(), folder = "", timeout = 120 } = {}) =>
  runCommand(root, { command, folder }, timeout);

afterEach(() => vi.unstubAllEnvs());

test("gives the exit code, and both outputs in their order", async () => {
  expect(await run("echo a; echo b >/dev/stderr; echo c >>/dev/stdout; exit 3")).toMatchObject({
    exitCode: 3,
    output: ["a", "b", "c"],
  });
  expect((await run("no-such-program")).exitCode).toBe(127);
  expect((await run("if then")).exitCode).toBe(2);
});

test("runs in its folder, with that folder's tools and CI=true", async () => {
  const root = scratch();
  mkdirSync(join(root, "web/node_modules/.bin"), { recursive: true });
  writeFileSync(join(root, "web/node_modules/.bin/tool"), '#!/bin/sh\necho "$CI $PWD"', { mode: 0o755 });
  expect((await run("tool", { root, folder: "web" })).output).toEqual([`true ${root}/web`]);
});

test("a folder that is gone is named", async () => {
  await expect(run("true", { folder: "web" })).rejects.toThrow(/web/);
});

test("a check that reads its input, or the terminal, does not wait", async () => {
  expect(await run("cat; read line || echo none")).toMatchObject({ exitCode: 0, output: ["none"] });
  expect((await run("read line </dev/tty")).exitCode).toBeGreaterThan(0);
});

test("drops git's hook variables, and keeps the user's own", async () => {
  for (const name of ["DIR", "INDEX_FILE", "WORK_TREE", "PREFIX", "AUTHOR_DATE", "SSH_COMMAND"])
    vi.stubEnv(`GIT_${name}`, "marked");
  vi.stubEnv("NODE_EXTRA_CA_CERTS", "");
  vi.stubEnv("DTASK_LINT_CA_CERTS", "marked");
  expect((await run("env | grep '=marked$' | sort")).output).toEqual([
    "GIT_SSH_COMMAND=marked",
    "NODE_EXTRA_CA_CERTS=marked",
  ]);
});

test("a check that hangs is ended with its children, even if they ignore the request", async () => {
  const root = scratch();
  const outcome = await run("trap '' TERM; sleep 300 & echo $! >pid; echo waiting; wait", { root, timeout: 1 });
  expect(outcome).toMatchObject({ exitCode: undefined, output: ["waiting"] });
  await expectEnded(await pidIn(root, "pid"));
});

test("a check may tidy up when its time runs out", async () => {
  const { output } = await run("trap 'echo tidied; exit' TERM; sleep 300 & wait", { timeout: 1 });
  expect(output).toEqual(["tidied"]);
});

test.each([
  ["in the background", "sleep 300 & echo $! >pid"],
  [
    "in a session of its own",
    `node -e 'const c = child_process.spawn("sleep", ["300"], {detached: true, stdio: "inherit"}); c.unref(); console.error(c.pid + "")' 2>pid`,
  ],
])("a child left %s is ended, and does not hold up a pass", async (_, command) => {
  const root = scratch();
  expect((await run(command, { root })).exitCode).toBe(0);
  await expectEnded(await pidIn(root, "pid"));
});

test("a check that signals its own process group keeps its exit code", async () => {
  expect((await run("trap '' TERM; kill 0; echo on")).exitCode).toBe(0);
  expect((await run("kill -KILL 0")).exitCode).toBe(137);
});

test.each([
  ["in lines", "yes 'a line of output' | head -c 100000000"],
  ["on one line", "head -c 100000000 /dev/zero"],
])("of 100 MB %s, a short end is kept", async (_, flood) => {
  const { exitCode, output } = await run(`${flood}; echo; echo the end; exit 1`);
  expect([exitCode, output.at(-1)]).toEqual([1, "the end"]);
  expect(output.join("\n").length).toBeLessThan(4000);
});

test("a TAP failure is shown though many passes follow it", async () => {
  const { output } = await run("echo ok; echo not ok 2 - adds; echo 1 != 3; yes ok | head -n 500; echo fail 1");
  expect([...output.slice(0, 2), output.at(-1), output.length]).toEqual(["not ok 2 - adds", "1 != 3", "fail 1", 40]);
});

test("output stays text", async () => {
  const printed = String.raw`\033[31mred\033[0m\n10%%\r100%%\r\n::error::x\n##[group]y\n\007\377\n`;
  expect((await run(`printf '${printed}'`)).output).toEqual([
    "red",
    "100%",
    "\\::error::x",
    "#\\#[group]y",
    "\\u0007\ufffd",
  ]);
});
