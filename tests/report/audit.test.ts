import { expect, test } from "vitest";
import { CHANGE } from "../formats/tool-samples.js";
import { createRepo } from "../support/repo.js";
import { task } from "../support/tasks.js";

function history(versions) {
  const repo = createRepo({ hooks: false });
  const ids = Object.entries(versions).map(([subject, text]) => repo.write(CHANGE, text).force(subject).slice(0, 7));
  return { repo, ids };
}

test("--all tells what was lost, reopened and reworded, in which commit, with the words that changed", () => {
  const { repo, ids } = history({
    "Plan login": "- [x] 1.1 Add the form\n- [x] 1.2 Hash passwords\n- [ ] 1.3 All tests pass\n",
    "Finish login": "- [x] 1.1 Add the form\n- [x] 1.2 Hash passwords\n- [x] 1.3 Most tests pass\n",
    "Tidy up": "- [ ] 1.1 Add the form\n- [x] 1.2 Most tests pass\n",
  });
  const { code, stdout } = repo.cli(["--all"]);
  expect(code).toBe(0);
  expect(stdout).toBe(`Finished tasks that were lost [change/task-lost]

  ${ids[2]} Tidy up
    ${CHANGE}
    1 finished task is gone: 1.2 "Hash passwords"

Finished tasks that were reopened [change/reopened]

  ${ids[2]} Tidy up
    ${CHANGE}
    task 1.1 was ticked and is now unticked

Tasks reworded as they were finished, or later [change/locked-field]

  ${ids[1]} Finish login
    ${CHANGE}
    task 1.3 was reworded as it was finished
      - All tests pass
      + Most tests pass

    1  Finished tasks that were lost                   in 1 commit
    1  Finished tasks that were reopened               in 1 commit
    1  Tasks reworded as they were finished, or later  in 1 commit

note: 3 tasks were finished in this history (openspec)
✔ dtask-lint: 3 warnings in 3 commits (all up to HEAD)
`);
  expect(repo.cli(["--all"], { env: { FORCE_COLOR: "1" } }).stdout).toContain("\x1b[32mMost \x1b[0mtests pass");
  expect(repo.cli(["--all", "--quiet"]).out).toBe("");
});

test("it shows the newest commits of a kind and every one with an error, and keeps users' text as text", () => {
  const text = (count) => `- [x] 1.1 Try ${count} times \x1b[2J${"and again ".repeat(11)}\n`;
  const rewordings = Array.from({ length: 12 }, (_, count) => [`Step ${count}`, text(count)]);
  const { repo } = history({ Twice: "- [ ] 1.1 A\n- [ ] 1.1 B\n", Mend: "", ...Object.fromEntries(rewordings) });
  const { code, stdout } = repo.cli(["--all"]);
  expect(code).toBe(1);
  expect(stdout).toMatch(/Step 11.*Step 2\n.*and in 1 earlier commit.*Twice.*error: the id 1\.1/s);
  expect(stdout).not.toContain("\x1b");
  expect(stdout.split("\n").filter(({ length }) => length > 120)).toEqual([]);
});

test("a ledger's history is printed like any other range", () => {
  const repo = createRepo({ tasks: [task(1), task(2)], hooks: false });
  repo.setTasks([task(1)]).force("[Plan] Drop one");
  expect(repo.cli(["--all"]).stdout).toMatch(/^task\.json:1:1: error: Task#2 is gone/m);
});
