// A life cycle with each tool that writes task lists, under our hooks. Nothing that the tool does is a fault.
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { succeed } from "../install/support.js";
import { PROJECT } from "../support/hooks.js";
import { createRepo, ENV, rulesIn, scratch } from "../support/repo.js";

const FOLDERS = ["node_modules/.bin", "task-master/node_modules/.bin"].map((bin) =>
  join(PROJECT, "tests/outside", bin),
);

/** `run` calls the tool, with no telemetry and no search for updates. `step` commits what it did. */
function projectOf(program, files = {}) {
  const repo = createRepo({ files: { "README.md": "", ...files } });
  const env = {
    PATH: [...FOLDERS, ENV.PATH].join(delimiter),
    HOME: scratch(),
    DO_NOT_TRACK: "1",
    OPENSPEC_TELEMETRY: "0",
    TASKMASTER_SKIP_AUTO_UPDATE: "1",
  };
  const run = (...args) => succeed(repo.run(program, args, { env, input: "" }));
  const commit = (subject) => expect(rulesIn(repo.commit(subject), "warning"), subject).toEqual([]);
  const step = (...args) => {
    run(...args);
    commit(args.join(" "));
  };
  return { repo, run, commit, step };
}

function expectCleanHistory(repo) {
  expect(repo.check(["--all"]).findings).toEqual([]);
}

test("OpenSpec", () => {
  const { repo, commit, step } = projectOf("openspec");
  const tasks = (mark) => `## 1. Build\n\n- [${mark}] 1.1 Add the form\n- [${mark}] 1.2 Test it\n`;
  step("init", "--tools", "none");
  step("new", "change", "add-form");
  repo.write("openspec/changes/add-form/tasks.md", tasks(" "));
  commit("Plan the form");
  repo.write("openspec/changes/add-form/tasks.md", tasks("x"));
  commit("Add the form");
  repo.git("mv", "openspec/changes/add-form", "openspec/changes/add-login");
  commit("Rename the change");
  step("archive", "add-login", "--yes", "--skip-specs");
  expectCleanHistory(repo);

  const archived = repo.git("ls-files", "openspec/changes/archive/*/tasks.md");
  expect(rulesIn(repo.write(archived, tasks(" ")).commit("Untick"), "warning")).toContain("change/reopened");
});

test("Backlog.md", () => {
  const { repo, run, step } = projectOf("backlog");
  step(
    "init",
    "Shop",
    "--defaults",
    "--integration-mode",
    "none",
    "--check-branches",
    "false",
    "--include-remote",
    "false",
  );
  step(
    "task",
    "create",
    "Fix issue #12: the login form",
    "-d",
    "Why",
    "--ac",
    "It loads",
    "--ac",
    "It sends",
    "-a",
    "@ada",
  );
  step("task", "create", "Style the form", "--parent", "1");
  step("task", "create", "Lock accounts", "--dep", "1");
  step("task", "create", "Send mail");
  step("task", "edit", "2", "--title", "Lock an account after five attempts");
  step("task", "edit", "1.1", "--status", "Done");
  step("task", "edit", "1", "--check-ac", "1", "--check-ac", "2", "--status", "Done", "--notes", "It works");
  step("task", "complete", "1");
  step("task", "archive", "3");
  step("task", "create", "Log out");
  step("task", "demote", "2");
  step("draft", "promote", "1");
  // From here on the tool commits by itself, through the hooks.
  run("config", "set", "autoCommit", "true");
  repo.commit("Let the tool commit");
  run("task", "edit", "3", "--status", "Done");
  run("task", "complete", "3");
  expect(repo.status()).toBe("");
  expectCleanHistory(repo);

  run("task", "edit", "1.1", "--status", "To Do");
  expect(repo.check(["--all"]).warnings).toEqual(["change/reopened"]);
});

test("Task Master", () => {
  const { repo, run, step } = projectOf("task-master", {
    ".taskmaster/config.json": '{ "global": { "anonymousTelemetry": false } }\n',
    ".taskmaster/tasks/tasks.json": '{ "master": { "tasks": [] } }\n',
  });
  step("add-task", "--title", "Add the form", "--description", "Why");
  step("add-task", "--title", "Lock accounts", "--description", "Why", "--dependencies", "1");
  step("add-subtask", "--parent", "1", "--title", "Style it");
  step("set-status", "1.1,1", "done");
  step("remove-task", "--id", "2", "-y");
  step("move", "--from", "1", "--to", "5");
  step("tags", "copy", "master", "web");
  step("tags", "rename", "web", "shop");
  step("tags", "remove", "shop", "-y");
  expectCleanHistory(repo);

  run("set-status", "5", "pending");
  expect(rulesIn(repo.commit("Reopen"), "warning")).toContain("change/reopened");
});
