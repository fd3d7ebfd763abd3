import { chownSync, readdirSync, rmSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { withLock } from "../../src/edit/lock.js";
import { updateFile } from "../../src/edit/write.js";
import { createRepo, Repo, scratch } from "../support/repo.js";
import { task } from "../support/tasks.js";

const NO_SUCH_PID = 2 ** 22 + 1;

/** A lock in which another process has a ticket. `name` is given the id of this machine. */
async function lockWithTicket(name) {
  const folder = join(scratch(), "lock");
  const ticket = name(await withLock(folder, async () => readdirSync(folder)[0].split("-")[1]));
  new Repo(folder).write(ticket, "");
  const setAge = (seconds) => utimesSync(join(folder, ticket), 0, Date.now() / 1000 - seconds);
  return { folder, setAge };
}

test("the ticket of a killed holder is removed at once", async () => {
  const { folder } = await lockWithTicket((machine) => `${NO_SUCH_PID}-${machine}-a`);
  expect(await Promise.race([withLock(folder, async () => "held"), sleep(0)])).toBe("held");
});

test.each([
  ["whose process id is in use", (machine) => `${process.pid}-${machine}-a`],
  ["from another container", () => `${NO_SUCH_PID}-1-a`],
])("a ticket %s counts until it has not been renewed for ten seconds", async (_, name) => {
  const { folder, setAge } = await lockWithTicket(name);
  const held = withLock(folder, async () => "held");
  expect(await Promise.race([held, sleep(150, "waiting")])).toBe("waiting");
  setAge(11);
  expect(await held).toBe("held");
});

test("a holder renews its ticket, and writes nothing once it has lost it", async () => {
  const repo = new Repo(scratch()).write("file", "old");
  const folder = join(repo.root, "lock");
  await withLock(folder, async () => {
    const ticket = join(folder, readdirSync(folder)[0]);
    utimesSync(ticket, 0, 0);
    await expect.poll(() => statSync(ticket).mtimeMs, { timeout: 60_000 }).toBeGreaterThan(0);
    rmSync(ticket);
    await expect(updateFile({ root: repo.root }, "file", () => "new")).rejects.toThrow("another dtask-lint");
  });
  expect(repo.read("file")).toBe("old");
});

test.runIf(process.getuid?.() === 0)("what root writes belongs to the owner of the file or its folder", () => {
  const repo = createRepo({ hooks: false, tasks: [task(1), task(2, { status: "Done" })], config: "preset: strict" });
  const paths = () => ["", ...readdirSync(repo.root, { recursive: true })];
  for (const path of paths()) chownSync(join(repo.root, path), 1234, 1235);
  for (const args of [["move", "1", "InProgress"], ["archive"]])
    expect(repo.cli(args, { env: { SUDO_UID: "1234" } })).toMatchObject({ code: 0 });
  expect(repo.tasks()).toHaveLength(1);
  const isTakenOver = (path) =>
    statSync(join(repo.root, path)).uid !== 1234 || statSync(join(repo.root, path)).gid !== 1235;
  // A cache file is trusted only by the user who wrote it.
  expect(paths().filter((path) => isTakenOver(path) && !path.includes("/cache/"))).toEqual([]);
});
