import { createRepo, Repo, scratch } from "./repo.js";
import { checkpoint, task } from "./tasks.js";

/** A repository whose main is pushed to a bare origin. */
export function withRemote(tasks = [task(1, { status: "InProgress" })]) {
  const remote = new Repo(scratch());
  remote.git("init", "-q", "--bare", "--initial-branch=main");
  const repo = createRepo({ tasks, config: "" });
  repo.git("remote", "add", "origin", remote.root);
  repo.git("push", "-q", "--no-verify", "-u", "origin", "main");
  return { repo, remote };
}

let count = 0;

/** Commits a new file past the hooks, with a message that has no fault. Returns the id. */
export function good(repo) {
  const path = `file-${++count}.ts`;
  return repo.write(path, "x").force(`${checkpoint(1)}\n\nCategory: ui\nFiles: ${path}\nStatus: InProgress`);
}

/** The same, with a message that names no task. */
export function bad(repo) {
  return repo.write(`file-${++count}.ts`, "x").force("some work");
}
