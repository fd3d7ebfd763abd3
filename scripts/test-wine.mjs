// npm run test:wine. Runs the program on Node for Windows, under wine. Needs wine and micromamba.
// There is no git for Windows here, so it covers what works outside a repository.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { homedir, tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

const TOOLS = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "dtask-lint-wine");
const NODE = join(TOOLS, "node/node.exe");
const WORK = fs.mkdtempSync(join(tmpdir(), "dtask-lint-wine-"));
const env = {
  PATH: process.env.PATH,
  HOME: TOOLS,
  LANG: "C.UTF-8",
  WINEPREFIX: join(TOOLS, "prefix"),
  WINEDEBUG: "-all",
};
const onWindows = (path) => `Z:${path.replaceAll("/", "\\")}`;
const CLI = onWindows(fileURLToPath(new URL("../dist/cli.cjs", import.meta.url)));

if (!fs.existsSync(NODE)) {
  const where = ["--prefix", dirname(NODE), "--platform", "win-64", "-c", "conda-forge"];
  execFileSync("micromamba", ["create", "--yes", "--quiet", ...where, "nodejs=20.20.0"], { stdio: "inherit" });
}
if (!fs.existsSync(env.WINEPREFIX))
  execFileSync("sh", ["-c", "wineboot -i && wine winecfg -v win10"], { env, stdio: "ignore" });
after(() => fs.rmSync(WORK, { recursive: true, force: true }));

/** Under wine, Node's input and output must be files. */
async function node(cwd, args, input = "") {
  const files = fs.mkdtempSync(join(WORK, "io-"));
  fs.writeFileSync(join(files, "in"), input);
  const [stdin, stdout] = [fs.openSync(join(files, "in"), "r"), fs.openSync(join(files, "out"), "a")];
  const [code] = await once(spawn("wine", [NODE, ...args], { cwd, env, stdio: [stdin, stdout, stdout] }), "exit");
  for (const descriptor of [stdin, stdout]) fs.closeSync(descriptor);
  return { code, out: fs.readFileSync(join(files, "out"), "utf8") };
}

async function expectRun(cwd, args, code, output, input) {
  const result = await node(cwd, [CLI, ...args], input);
  assert.match(result.out, output);
  assert.equal(result.code, code, result.out);
}

function folderWith(files) {
  const folder = fs.mkdtempSync(join(WORK, "项目 one-"));
  for (const [path, text] of Object.entries(files)) {
    fs.mkdirSync(dirname(join(folder, path)), { recursive: true });
    fs.writeFileSync(join(folder, path), text);
  }
  return folder;
}

const task = (id, fields) => ({
  ...{ id, title: `Task ${id}`, description: "Why", acceptance: ["It runs"], steps: ["Write it"] },
  ...{ category: "infra", status: "InSpec", ...fields },
});
const withLedger = (...tasks) => folderWith({ "task.json": JSON.stringify({ tasks }, null, 2) });
const tasksIn = (folder) => JSON.parse(fs.readFileSync(join(folder, "task.json"), "utf8")).tasks;
const add = (title) => [
  "add",
  "--title",
  title,
  ..."--description D --category infra --acceptance A --step S".split(" "),
];

test("checks a file and fixes it", async () => {
  const folder = withLedger(task(1, { status: "Done" }), task(2, { blocked_by: [1] }), task(3, { blocked_by: [9] }));
  await expectRun(folder, ["--fix", ".\\task.json"], 1, /task\.json:\d+:\d+: error: .*deps\/unknown/);
  assert.deepEqual(tasksIn(folder)[1].blocked_by, []);
});

for (const [ledger, empty] of [
  ["task.json", '{\r\n  "tasks": []\r\n}\r\n'],
  ["task.yaml", "tasks: []\r\n"],
  [".diwu/dtask.toml", "tasks = []\r\n"],
]) {
  test(`add, move, next, status, graph and archive on ${ledger}, with CRLF`, async () => {
    const folder = folderWith({ [ledger]: empty });
    await expectRun(folder, add("登录"), 0, /Task#1/);
    await expectRun(folder, ["move", "1", "InSpec"], 0, /InSpec/);
    for (const command of ["next", "status", "graph"]) await expectRun(folder, [command], 0, /登录/);
    assert.doesNotMatch(fs.readFileSync(join(folder, ledger), "utf8"), /(?<!\r)\n/);
    await expectRun(folder, ["move", "1", "Cancelled", "--reason", "Not needed"], 0, /Cancelled/);
    await expectRun(folder, ["archive"], 0, /Moved 1 task/);
  });
}

test("the guard refuses an edit that rewrites a confirmed task, in any letter case of its path", async () => {
  const folder = withLedger(task(1));
  const edit = { file_path: onWindows(join(folder, "TASK.Json")), old_string: "It runs", new_string: "It starts" };
  const event = { hook_event_name: "PreToolUse", cwd: onWindows(folder), tool_name: "Edit", tool_input: edit };
  await expectRun(folder, ["hook", "claude"], 2, /change\/locked-field/, JSON.stringify(event));
});

test("five writers at once lose nothing", async () => {
  const folder = withLedger();
  await Promise.all(["a", "b", "c", "d", "e"].map((title) => expectRun(folder, add(title), 0, /Task#/)));
  assert.equal(new Set(tasksIn(folder).map(({ id }) => id)).size, 5);
});

test("a write waits for a program that has the ledger open", async () => {
  const folder = withLedger(task(1));
  const holdUntilDeleted =
    'fs.openSync("task.json"); fs.writeFileSync("held", ""); setInterval(() => fs.existsSync("held") || process.exit(), 20)';
  const holder = node(folder, ["-e", holdUntilDeleted]);
  try {
    while (!fs.existsSync(join(folder, "held"))) await sleep(20);
    const plainRename = await node(folder, ["-e", 'fs.writeFileSync("new", ""); fs.renameSync("new", "task.json")']);
    assert.match(plainRename.out, /EPERM/);
    const move = expectRun(folder, ["move", "1", "InProgress"], 0, /InProgress/);
    await Promise.race([move, sleep(3000)]);
    fs.rmSync(join(folder, "held"));
    await move;
    assert.equal(tasksIn(folder)[0].status, "InProgress");
  } finally {
    fs.rmSync(join(folder, "held"), { force: true });
    await holder;
  }
});

test("a git.exe in the current folder is never started", async () => {
  const folder = folderWith({ ".git/HEAD": "ref: refs/heads/main\n", ".git/objects/.keep": "", ".git/refs/.keep": "" });
  fs.copyFileSync(NODE, join(folder, "git.exe"));
  const plainSpawn = await node(folder, ["-p", 'child_process.spawnSync("git", ["--version"]).status']);
  assert.equal(plainSpawn.out.trim(), "0");
  for (const args of [["--staged"], ["--all"], ["init"], ["doctor"]])
    await expectRun(folder, args, 2, /git was not found/);
});
