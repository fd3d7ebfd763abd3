import fc from "fast-check";
import { expect, test } from "vitest";
import { holds } from "../support/property.js";
import { createRepo } from "../support/repo.js";
import { completed, task } from "../support/tasks.js";

const WAYS = {
  staged: [],
  all: ["-a"],
  include: ["-i", "task.json"],
  path: ["task.json"],
  other: ["a.ts"],
  amend: ["--amend"],
  amendAll: ["--amend", "-a"],
};
const id = fc.integer({ min: 1, max: 3 });
const edit = fc.oneof(
  { weight: 4, arbitrary: fc.tuple(id, fc.record({ status: fc.constantFrom("Done", "Done", "InReview") })) },
  fc.tuple(fc.constantFrom(4, 5), fc.record({ blocked_by: fc.uniqueArray(id) })),
  fc.tuple(id, fc.record({ note: fc.nat(9) })),
);
const step = fc.record({
  staged: edit,
  unstaged: fc.option(edit, { freq: 2 }),
  way: fc.constantFrom(...Object.keys(WAYS)),
  ending: fc.constantFrom("truthful", "truthful", "truthful", "refused", "abandoned"),
});

const withoutEdges = (tasks) => tasks.map(({ blocked_by, ...rest }) => rest);
const isDone = (tasks, id) => tasks[id - 1].status === "Done";

test("however a commit is made or fails, the disk loses only edges whose blocker is Done there", async () => {
  const seen = { cleared: 0, failed: 0 };
  await holds(
    fc.property(fc.array(step, { minLength: 6, maxLength: 8 }), (steps) => {
      const reviewed = [1, 2, 3].map((id) => task(id, { status: "InReview" }));
      const repo = createRepo({
        tasks: [...reviewed, task(4, { blocked_by: [1, 2, 3] }), task(5, { blocked_by: [3, 1] })],
        config: "workLog: log.md",
        files: { "log.md": "# Log\n", "a.ts": "" },
      });
      repo.edit(1, { note: "a commit to amend" }).commit("[Plan] Note");
      for (const [index, { staged, unstaged, way, ending }] of steps.entries()) {
        repo.edit(...staged).git("add", "task.json");
        if (unstaged) repo.edit(...unstaged);
        if (way === "other") repo.write("a.ts", `${index}\n`);
        const before = { tasks: repo.tasks(), log: repo.read("log.md"), staged: repo.tasks("") };
        const truthful = staged[1].status === "Done" ? completed(staged[0]) : "[Plan] Change\n\nAs agreed.";
        const words = { truthful: ["-m", truthful], refused: ["-m", "work"], abandoned: [] }[ending];
        const { code, out } = repo.tryGit(["commit", ...words, ...WAYS[way]], {
          env: ending === "abandoned" ? { GIT_EDITOR: "false" } : {},
        });

        const [disk, head] = [repo.tasks(), repo.tasks("HEAD")];
        expect(out).not.toMatch(/internal error|auto-clear stopped/);
        expect(withoutEdges(disk)).toEqual(withoutEdges(before.tasks));
        const lost = before.tasks.flatMap(({ blocked_by = [] }, at) =>
          blocked_by.filter((blocker) => !disk[at].blocked_by.includes(blocker)),
        );
        for (const blocker of lost) expect(isDone(disk, blocker), out).toBe(true);
        if (code === 0) {
          seen.cleared += lost.length;
          if (way !== "other") expect(repo.tasks(""), out).toEqual(head);
          if (way.endsWith("ll")) expect(repo.status(), out).toBe("");
        } else if (out.includes("nothing was committed")) {
          seen.failed++;
          expect({ tasks: disk, log: repo.read("log.md") }, out).toEqual({ tasks: before.tasks, log: before.log });
          expect(repo.tasks(""), out).toEqual(before.staged);
        }
      }
    }),
    6,
    { shrinks: false },
  );
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(0);
});
