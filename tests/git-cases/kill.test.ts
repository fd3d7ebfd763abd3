import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { createRepo, ENV } from "../support/repo.js";
import { completed, ledgerText, task } from "../support/tasks.js";

const ROUNDS = Number(process.env.KILL_ROUNDS ?? 10);

const tasks = (status, blockers, note) => [task(1, { status }), task(2, { blocked_by: blockers }), task(3, { note })];

/** Kills git with the hook that it runs, or the hook alone. */
async function commitAndKill(repo, flags, delay, hookAlone) {
  const git = spawn("git", ["commit", "-m", completed(1), ...flags], {
    cwd: repo.root,
    env: ENV,
    detached: true,
    stdio: "ignore",
  });
  const ended = once(git, "exit");
  await Promise.race([ended, sleep(delay)]);
  if (hookAlone) repo.run("pkill", ["-KILL", "-g", String(git.pid), "node"]);
  else repo.run("kill", ["-KILL", "--", `-${git.pid}`]);
  await ended;
  // A git command that the hook had started may still be finishing.
  while (repo.run("pgrep", ["-g", String(git.pid), "-r", "R,S,D"]).code === 0) await sleep(10);
}

test(`hooks that are killed at random moments, ${ROUNDS} times, lose nothing`, { timeout: 3_600_000 }, async () => {
  const repo = createRepo({ tasks: tasks("InReview", [1]), config: "workLog: log.md", files: { "log.md": "" } });
  const start = repo.git("rev-parse", "HEAD");
  const began = Date.now();
  repo.setTasks(tasks("Done", [1])).commit(completed(1));
  const duration = Date.now() - began;

  const rounds = fc.sample(
    fc.tuple(fc.noBias(fc.nat(1000)), fc.constantFrom([], ["-a"], ["task.json"]), fc.boolean()),
    { seed: 1, numRuns: ROUNDS },
  );
  for (const [moment, flags, hookAlone] of rounds) {
    repo.git("reset", "-q", "--hard", start);
    repo.setTasks(tasks("Done", [1])).git("add", "-A");
    const note = flags.length === 0 ? "unstaged" : undefined;
    repo.setTasks(tasks("Done", [1], note));
    await commitAndKill(repo, flags, (duration * moment) / 1000, hookAlone);
    // Git's own locks outlive a killed git, and it is for the user to remove them.
    for (const name of hookAlone ? [] : readdirSync(join(repo.root, ".git"), { recursive: true })) {
      if (name.endsWith(".lock") && !name.includes("dtask-lint")) repo.remove(`.git/${name}`);
    }

    const isCommitted = repo.git("rev-parse", "HEAD") !== start;
    const wholeOnDisk = (isCommitted ? [[]] : [[1], []]).map((blockers) => ledgerText(tasks("Done", blockers, note)));
    expect(wholeOnDisk).toContain(repo.read("task.json"));
    expect([tasks("Done", [1]), tasks("Done", [])]).toContainEqual(repo.tasks(""));

    // A killed commit -a never reached the lasting index.
    if (flags.length > 0) repo.git("add", "-u");
    repo.git("commit", "--allow-empty", "-m", isCommitted ? "[Task#1] Task 1 - follow-up" : completed(1));
    expect(repo.tasks("HEAD")).toEqual(tasks("Done", []));
    expect(repo.read("task.json")).toBe(ledgerText(tasks("Done", [], note)));
    expect(repo.read("log.md")).toBe("Task#2 阻塞解除：Task#1 已完成\n");
    expect(repo.status()).toBe(note ? " M task.json" : "");
  }
});
