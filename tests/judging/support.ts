import { expect } from "vitest";
import { createRepo, rulesIn } from "../support/repo.js";
import { checkpoint, completed, task } from "../support/tasks.js";

export const GITHUB = { GIT_COMMITTER_NAME: "GitHub", GIT_COMMITTER_EMAIL: "noreply@github.com" };
export const BOT = ["--author", "dependabot[bot] <bot@example.com>"];
export const SOFT = ["Given a visitor When she opens the page Then anything happens"];

export const underway = (count) => Array.from({ length: count }, (_, at) => task(at + 1, { status: "InProgress" }));
export const working = (options = {}) => createRepo({ tasks: underway(2), config: "", ...options });
export const finishing = (repo, id = 1) => repo.edit(id, { status: "Done" }).write(`${id}.ts`, "code");
export const finish = (repo, id = 1) => finishing(repo, id).commit(completed(id));
export const stored = (repo) => repo.git("log", "-1", "--format=%B");

export function merging(repo) {
  repo.git("switch", "-q", "-c", "side");
  repo.write("side.ts", "x").commit(checkpoint(2));
  repo.git("switch", "-q", "main");
  repo.git("merge", "--no-ff", "--no-commit", "side");
  return repo;
}

/** Commits through the hooks, or past them if they refuse, and expects the same errors from the check of that commit. */
export function verdictOf(repo, message, ...flags) {
  const result = repo.tryCommit(message, ...flags);
  if (result.code !== 0) repo.force(message, ...flags);
  const checked = repo.check(["--last"]);
  const unwritten = result.code !== 0 && !rulesIn(result).includes("message/unnamed-completion");
  expect(
    checked.errors.filter((rule) => !unwritten || rule !== "message/unnamed-completion"),
    result.out,
  ).toEqual(rulesIn(result));
  return { ...checked, errors: rulesIn(result), hook: result.out };
}

export function gitHubEvent(repo, name, payload) {
  repo.write(".git/event.json", JSON.stringify({ repository: { default_branch: "main" }, ...payload }));
  const GITHUB_EVENT_PATH = `${repo.root}/.git/event.json`;
  return { env: { CI: "true", GITHUB_ACTIONS: "true", GITHUB_EVENT_NAME: name, GITHUB_EVENT_PATH } };
}

const gitLab = (env) => ({ env: { CI: "true", GITLAB_CI: "true", CI_DEFAULT_BRANCH: "main", ...env } });

/** The check of the current branch as a pull request. */
export function checkRequest(repo, { host = "github", target = "main", env } = {}) {
  const [base, sha] = [repo.git("rev-parse", target), repo.git("rev-parse", "HEAD")];
  const options =
    host === "github"
      ? gitHubEvent(repo, "pull_request", { pull_request: { base: { sha: base, ref: target }, head: { sha } } })
      : gitLab({
          CI_COMMIT_SHA: sha,
          CI_MERGE_REQUEST_DIFF_BASE_SHA: repo.tryGit(["merge-base", target, sha]).stdout.trim() || base,
          CI_MERGE_REQUEST_TARGET_BRANCH_NAME: target,
        });
  return repo.check([], { env: { ...options.env, ...env } });
}

/** The check of a push that took main from `before` to HEAD. */
export function checkPush(repo, before, host = "github") {
  const after = repo.git("rev-parse", "HEAD");
  return repo.check(
    [],
    host === "github"
      ? gitHubEvent(repo, "push", { before, after, ref: "refs/heads/main" })
      : gitLab({ CI_COMMIT_SHA: after, CI_COMMIT_BEFORE_SHA: before, CI_COMMIT_BRANCH: "main" }),
  );
}

export const textOf = ({ findings }, rule) =>
  findings
    .filter((each) => each.rule === rule)
    .map(({ message }) => message)
    .join("\n");
