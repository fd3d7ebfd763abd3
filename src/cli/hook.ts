import { stderr } from "../base/stdio.js";
import { notARepository, type Repository, withProject } from "../git/repository.js";
import { Terminal } from "../report/terminal.js";

/** Returns whether git may go on. */
type GitHook = (repository: Repository, args: string[], out: Terminal) => Promise<boolean>;

const GIT_HOOKS: Record<string, () => Promise<GitHook>> = {
  "pre-commit": async () => (await import("../hooks/pre-commit.js")).preCommit,
  "prepare-commit-msg": async () => (await import("../hooks/prepare-commit-msg.js")).prepareCommitMsg,
  "commit-msg": async () => (await import("../hooks/commit-msg.js")).commitMsg,
  "post-commit": async () => (await import("../hooks/post-commit.js")).postCommit,
  "pre-push": async () => (await import("../hooks/pre-push.js")).prePush,
};

/** Hooks that others call than git's hook runner. Each returns its exit code. */
const OTHER_HOOKS: Record<string, () => Promise<(args: string[]) => Promise<number>>> = {
  merge: async () => (await import("../commands/merge/driver.js")).mergeDriver,
  claude: async () => (await import("../agent/guard.js")).guard,
};

const NAMES = [...Object.keys(GIT_HOOKS), ...Object.keys(OTHER_HOOKS)];

const HELP = `Usage: dtask-lint hook <name> [arguments]

What the installed hooks call. Pass on the arguments and the standard input that git gives.
Names: ${NAMES.join(", ")}

Example:
  dtask-lint hook commit-msg "$1"
`;

export async function run(args: string[]): Promise<number> {
  // The arguments after a hook's name are git's, and may look like options.
  if (!NAMES.includes(args[0] ?? "")) {
    const { readOptions, oneOf } = await import("./options.js");
    const [name = "", ...rest] = readOptions(args, {}, HELP)?.positionals ?? ["--help"];
    return name === "--help" ? 0 : run([oneOf("hook", name, NAMES), ...rest]);
  }
  const [name = "", ...rest] = args;
  const load = GIT_HOOKS[name];
  if (!load) return (await OTHER_HOOKS[name]?.())?.(rest) ?? 2;
  return withProject(process.cwd(), async ({ repository }) => {
    if (!repository) throw notARepository();
    return (await (await load())(repository, rest, new Terminal(stderr))) ? 0 : 1;
  });
}
