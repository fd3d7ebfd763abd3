import { expect, test } from "vitest";
import { createRepo } from "../support/repo.js";
import { answer, folderWith, found, RUNE_CONFIG } from "./samples.js";

const [CONFIG, TASKS] = [".rune/config.yaml", ".rune/changes/login/task.md"];
const UNTRACKED = "stages:\n  build:\n    prompt: Just build.\n";

test("task.md is read without a config, and not when the config leaves tracked out", () => {
  const folder = folderWith({ [TASKS]: "No boxes\n" });
  expect(found(folder)).toEqual(["rune/task-format:1"]);
  folder.write(CONFIG, UNTRACKED);
  expect(found(folder)).toEqual([]);
  expect(folder.cli(["next", "login"]).stdout).toBe("Just build.\n");
  expect(answer(folder, "status")).toMatchObject({ tracked: false, changes: [{ name: "login" }] });
});

test("a malformed config is an error at its place, tracked or not", () => {
  expect(found(folderWith({ [CONFIG]: "stages:\n  build:\n    prompt: 3\n" }))).toEqual(["rune/config:3"]);
  expect(found(folderWith({ [CONFIG]: 'metadata:\n  tracked: "yes"\n' }))).toEqual(["rune/config:2"]);
  expect(found(folderWith({ [CONFIG]: "stages:\n\tbuild: 1\n" }))).toEqual(["rune/config:2"]);
});

test("another tool's config is passed over with a note", () => {
  const { code, out } = folderWith({ [CONFIG]: "theme: dark\n", [TASKS]: "No boxes\n" }).cli();
  expect(out).toContain("another tool's file");
  expect(code).toBe(2);
});

test("a change's other documents are not taken for its tasks", () => {
  const design = ".rune/changes/login/design.md";
  const { code, out } = folderWith({ [design]: "# Login\n" }).cli([design]);
  expect(out).toContain("holds no tasks");
  expect(code).toBe(2);
});

test("turning tracking on checks the changes that exist", () => {
  const repo = createRepo({ files: { [CONFIG]: UNTRACKED, [TASKS]: "- [x] Plan\n- [ ]\n" }, hooks: false });
  repo.write(CONFIG, RUNE_CONFIG).force("Track");
  expect(found(repo, "--last")).toEqual(["rune/task-format:2"]);
});

test("removing a change lists its open items; renaming it does not", () => {
  const files = { [CONFIG]: RUNE_CONFIG, [TASKS]: "- [x] Plan\n- [ ] Build\n- [~] Test\n" };
  const repo = createRepo({ files });
  repo.git("mv", ".rune/changes/login", ".rune/changes/sign-in");
  expect(repo.commit("Rename").out).not.toContain("warning");
  expect(repo.remove(".rune/changes").commit("Remove").out).toContain('removed with 2 open items: "Build", "Test"');
});

test("next gives the prompt and the open items, then the archive prompt", () => {
  const folder = folderWith({
    [CONFIG]: RUNE_CONFIG,
    ".rune/changes/done/task.md": "- [x] All\n",
    [TASKS]: "- [x] Plan\n- [ ] Build\n- [ ] Test\n",
  });
  expect(answer(folder, "next")).toMatchObject({
    task: { id: "login", title: "Build", line: 2 },
    open: ["Build", "Test"],
    prompt: "Build it in order.",
  });
  expect(folder.cli(["next", "done"]).stdout).toMatch(/can be archived\.\n\nSum it up\.\n$/);
  expect(answer(folder, "status").changes).toEqual([
    { name: "done", done: 1, total: 1 },
    { name: "login", done: 1, total: 3 },
  ]);
});

test.each([
  [{ [CONFIG]: "metadata: {tracked: true}\n", [TASKS]: "- [ ] a\n" }, 'Add "build:"'],
  [{ [CONFIG]: RUNE_CONFIG, ".rune/changes/login/design.md": "# Login\n" }, `Write ${TASKS}`],
  [{ [CONFIG]: RUNE_CONFIG, [TASKS]: "Soon\n" }, '"- [ ] what to do"'],
])("next names the remedy when it cannot answer (%#)", (files, remedy) => {
  const { code, stderr } = folderWith(files).cli(["next"]);
  expect(stderr).toContain(remedy);
  expect(code).toBe(1);
});

test("unticking is a warning, and deleting a finished change is none", () => {
  const repo = createRepo({ files: { [TASKS]: "- [x] Plan\n- [x] Build\n" } });
  expect(repo.write(TASKS, "- [x] Plan\n- [ ] Build\n").commit("Redo").out).toContain("[change/reopened]");
  repo.write(TASKS, "- [x] Plan\n- [x] Build\n").commit("Build");
  expect(repo.remove(".rune/changes").commit("Remove").out).not.toContain("warning");
});
