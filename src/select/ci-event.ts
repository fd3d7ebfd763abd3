import { readFileSync } from "node:fs";
import { CannotCheck } from "../base/errors.js";
import { shown } from "../base/text.js";

/** What a CI system says was pushed or proposed. */
export interface CiEvent {
  /** Absent when the event adds no commit. */
  tip: string | undefined;
  base: string | undefined;
  /** A push's base may have been force-pushed away. A request's must be in the clone. */
  isPush: boolean;
  /** The branch that was pushed to, or that the request targets. */
  branch: string | undefined;
  defaultBranch: string | undefined;
}

interface GitHubPayload {
  before?: string;
  after?: string;
  ref?: string;
  repository?: { default_branch?: string };
  pull_request?: { base?: { sha?: string; ref?: string }; head?: { sha?: string } };
  merge_group?: { base_sha?: string; head_sha?: string; base_ref?: string };
}

const commitId = (id: string | undefined) => (id && !/^0+$/.test(id) ? id : undefined);
const branchName = (ref: string | undefined) => ref?.replace(/^refs\/heads\//, "");

function readPayload(path = ""): GitHubPayload {
  try {
    return JSON.parse(readFileSync(path, "utf8")) ?? {};
  } catch (error) {
    throw new CannotCheck(
      `the event at GITHUB_EVENT_PATH cannot be read: ${shown(String(error), 200)}`,
      "Give the range yourself: --from <rev>",
    );
  }
}

function gitHubEvent(env: NodeJS.ProcessEnv): CiEvent | undefined {
  const name = env.GITHUB_EVENT_NAME ?? "";
  if (!/^(?:push|pull_request.*|merge_group)$/.test(name)) return undefined;
  const {
    before,
    after,
    ref,
    repository,
    pull_request: request,
    merge_group: group,
  } = readPayload(env.GITHUB_EVENT_PATH);
  const defaultBranch = repository?.default_branch;
  if (name === "push" && after) {
    return {
      tip: commitId(after),
      base: commitId(before),
      isPush: true,
      branch: branchName(ref ?? env.GITHUB_REF),
      defaultBranch,
    };
  }
  const [tip, base] = [request?.head?.sha ?? group?.head_sha, request?.base?.sha ?? group?.base_sha];
  if (!tip || !base)
    throw new CannotCheck(`the ${name} event names no commits`, "Give the range yourself: --from <rev>");
  return { tip, base, isPush: false, branch: branchName(request?.base?.ref ?? group?.base_ref), defaultBranch };
}

function gitLabEvent(env: NodeJS.ProcessEnv): CiEvent {
  const [head, defaultBranch] = [env.CI_COMMIT_SHA || "HEAD", env.CI_DEFAULT_BRANCH];
  const base = env.CI_MERGE_REQUEST_DIFF_BASE_SHA;
  if (base) {
    const branch = env.CI_MERGE_REQUEST_TARGET_BRANCH_NAME;
    return { tip: env.CI_MERGE_REQUEST_SOURCE_BRANCH_SHA || head, base, isPush: false, branch, defaultBranch };
  }
  return {
    tip: head,
    base: commitId(env.CI_COMMIT_BEFORE_SHA),
    isPush: true,
    branch: env.CI_COMMIT_BRANCH ?? env.CI_COMMIT_REF_NAME,
    defaultBranch,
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
