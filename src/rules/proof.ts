import type { Example, RuleInfo } from "../base/rule.js";
import { completion } from "./examples.js";

// These rules run a repository's code, so src/proof reports them and the engine does not.

const FORM = { "src/login.html": "<form>" };
const withCheck = (verify: string, status: string): Example => ({ tasks: [{ id: 1, status, verify }] });
const finish = (verify: string, files: Example["files"]): Example => ({
  ...completion(),
  ...withCheck(verify, "Done"),
  files,
});
const [GREP, TEST] = ["grep form src/login.html", "sh tests/login.sh"];

export const failed: RuleInfo = {
  id: "proof/failed",
  level: "error",
  finds:
    "In the commit-msg hook, done and verify: a finished task's check that fails or runs out of time. With this rule off, no check is run.",
  why: "Typed evidence says the same whether the tests are green or red.",
  example: {
    before: withCheck(GREP, "InProgress"),
    wrong: finish(GREP, { "src/login.html": "…" }),
    right: finish(GREP, FORM),
  },
};

export const vacuous: RuleInfo = {
  id: "proof/vacuous",
  level: "warn",
  strict: true,
  finds:
    "In verify, in CI or with --fail-first: a functional, ui or bugfix task whose checks all pass with its changes taken back, test files aside.",
  why: "A check that cannot fail proves nothing.",
  example: {
    before: { ...withCheck(TEST, "InProgress") },
    wrong: finish(TEST, { ...FORM, "tests/login.sh": "true" }),
    right: finish(TEST, { ...FORM, "tests/login.sh": GREP }),
  },
};

export const weakened: RuleInfo = {
  id: "proof/weakened",
  level: "warn",
  finds:
    "In verify, on a range: a check that passes only because the range changed or deleted tests that its base has, or the scripts that run them; a check script that was changed with Approved-by:.",
  why: "Deleting a red test is the quickest way to green, so a reviewer should see it happen.",
  example: {
    before: { ...withCheck(TEST, "InProgress"), files: { "tests/login.sh": GREP } },
    wrong: finish(TEST, { "src/login.html": "…", "tests/login.sh": "test -f src/login.html" }),
    right: finish(TEST, FORM),
  },
};

export const uncommitted: RuleInfo = {
  id: "proof/uncommitted",
  level: "warn",
  finds: "Checks that ran while files on disk differed from the commit.",
  why: "A check runs on the files on disk, so it may pass on code that the commit lacks.",
  example: {
    before: withCheck(GREP, "InProgress"),
    wrong: { ...finish(GREP, { "src/login.html": "…" }), unstaged: FORM },
    right: finish(GREP, FORM),
  },
};

export const PROOF_RULES = [failed, vacuous, weakened, uncommitted];
