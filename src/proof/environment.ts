import { delimiter, join } from "node:path";
import { CannotCheck } from "../base/errors.js";

// With these, a test that runs git in a scratch folder would change the repository that is being committed to.
const SET_FOR_HOOKS =
  /^GIT_(?:DIR|COMMON_DIR|WORK_TREE|IMPLICIT_WORK_TREE|INDEX_FILE|PREFIX|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|NAMESPACE|CONFIG_PARAMETERS|EDITOR|REFLOG_ACTION|AUTHOR_DATE|\w+_PATHSPECS)$/;

/** Starts the name of a variable that marks each process of one run. Its value is the repository's root. */
export const MARKER = "DTASK_LINT_CHECK_";

export function refuseInsideCheck(root: string): void {
  if (Object.entries(process.env).some(([name, value]) => name.startsWith(MARKER) && value === root))
    throw new CannotCheck(
      "a check cannot run this repository's checks, as it would start itself again",
      "Make the check the test command itself.",
    );
}

/** The same environment for a check, whether a hook, a person or a pipeline starts it. */
export function checkEnvironment(root: string, folder: string): NodeJS.ProcessEnv {
  const { DTASK_LINT_CA_CERTS, ...inherited } = process.env;
  const env = Object.fromEntries(Object.entries(inherited).filter(([name]) => !SET_FOR_HOOKS.test(name)));
  // Git names the author to its hooks and never the committer. Where both are named, the user did it.
  if (!env.GIT_COMMITTER_EMAIL) for (const name of ["GIT_AUTHOR_NAME", "GIT_AUTHOR_EMAIL"]) delete env[name];
  // The hook script starts us without the user's certificates, and passes them on under this name.
  if (DTASK_LINT_CA_CERTS) env.NODE_EXTRA_CA_CERTS = DTASK_LINT_CA_CERTS;
  // husky and npx put these on the PATH and plain hooks do not.
  const tools = [...new Set([join(root, folder), root])].map((each) => join(each, "node_modules", ".bin"));
  const path = Object.keys(env).find((name) => name.toUpperCase() === "PATH") ?? "PATH";
  return { ...env, [path]: [...tools, env[path]].filter(Boolean).join(delimiter), CI: "true" };
}
