import { readFileSync } from "node:fs";
import { CannotCheck } from "../base/errors.js";
import { shown } from "../base/text.js";

/** What a CI system says was pushed or proposed. */
export interface CiEvent {
  /** A `request` is a pull or merge request. A `run` is started by the clock or by hand, and brings no commits. */
  kind: "push" | "request" | "run";
  /** Absent when the event adds no commit. */
  tip: string | undefined;
  /** A push's base may have been force-pushed away. A request's must be in the clone. */
  base: string | undefined;
  /** The branch that was pushed to, or that the request targets. */
  branch: string | undefined;
  defaultBranch: string | undefined;
  /** Its commits have passed review: it is the default branch, a protected one, or a merge queue. */
  isLanded: boolean;
  /** GitLab does not mark the commits that it makes. */
  marksItsCommits: boolean;
}

interface GitHubPayload {
  before?: string;
  after?: string;
  ref?: string;
  repository?: { default_branch?: string };
  pull_request?: { base?: { sha?: string; ref?: string }; head?: { sha?: string } };
  merge_group?: { base_sha?: string; head_sha?: string; base_ref?: string };
}

const OWN_RANGE = "Give the range yourself: --from <rev>";

const unlessZeros = (id: string | undefined) => (id && !/^0+$/.test(id) ? id : undefined);
const branchName = (ref: string | undefined) => ref?.replace(/^refs\/heads\//, "");

function readPayload(path = ""): GitHubPayload {
  try {
    return JSON.parse(readFileSync(path, "utf8")) ?? {};
  } catch (error) {
    throw new CannotCheck(`the event at GITHUB_EVENT_PATH cannot be read: ${shown(String(error), 200)}`, OWN_RANGE);
  }
}

function gitHubEvent(env: NodeJS.ProcessEnv): CiEvent | undefined {
  const name = env.GITHUB_EVENT_NAME ?? "";
  if (!/^(?:push|pull_request.*|merge_group)$/.test(name)) return undefined;
  const payload = readPayload(env.GITHUB_EVENT_PATH);
  const { before, after, pull_request: request, merge_group: group } = payload;
  const common = { defaultBranch: payload.repository?.default_branch, marksItsCommits: true };
  if (name === "push" && after) {
    const branch = branchName(payload.ref ?? env.GITHUB_REF);
    const isLanded = branch === common.defaultBranch || env.GITHUB_REF_PROTECTED === "true";
    return { ...common, kind: "push", tip: unlessZeros(after), base: unlessZeros(before), branch, isLanded };
  }
  const [tip, base] = [request?.head?.sha ?? group?.head_sha, request?.base?.sha ?? group?.base_sha];
  if (!tip || !base) throw new CannotCheck(`the ${name} event names no commits`, OWN_RANGE);
  const branch = branchName(request?.base?.ref ?? group?.base_ref);
  return { ...common, kind: "request", tip, base, branch, isLanded: name === "merge_group" };
}

function gitLabEvent(env: NodeJS.ProcessEnv): CiEvent {
  const head = env.CI_COMMIT_SHA || "HEAD";
  const common = { defaultBranch: env.CI_DEFAULT_BRANCH, marksItsCommits: false };
  const base = env.CI_MERGE_REQUEST_DIFF_BASE_SHA;
  if (base) {
    const [tip, branch] = [env.CI_MERGE_REQUEST_SOURCE_BRANCH_SHA || head, env.CI_MERGE_REQUEST_TARGET_BRANCH_NAME];
    return { ...common, kind: "request", tip, base, branch, isLanded: false };
  }
  const branch = env.CI_COMMIT_BRANCH ?? env.CI_COMMIT_REF_NAME;
  return {
    ...common,
    kind: (env.CI_PIPELINE_SOURCE ?? "push") === "push" ? "push" : "run",
    tip: head,
    base: unlessZeros(env.CI_COMMIT_BEFORE_SHA),
    branch,
    isLanded: branch !== undefined && (branch === common.defaultBranch || env.CI_COMMIT_REF_PROTECTED === "true"),
  };
}

export function ciEvent(env: NodeJS.ProcessEnv): CiEvent | undefined {
  if (env.GITHUB_ACTIONS === "true") return gitHubEvent(env);
  return env.GITLAB_CI ? gitLabEvent(env) : undefined;
}

export function isCi(env: NodeJS.ProcessEnv): boolean {
  const signs = [env.CI, env.GITHUB_ACTIONS, env.GITLAB_CI, env.JENKINS_URL, env.TF_BUILD, env.TEAMCITY_VERSION];
  return signs.some((value) => value && !/^(?:0|false)$/i.test(value));
}
