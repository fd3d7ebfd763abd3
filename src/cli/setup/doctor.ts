import { stdout } from "../../base/stdio.js";
import { listWorktrees } from "../../git/survey.js";
import { type Diagnosis, diagnose } from "../../install/doctor.js";
import { printJson } from "../../report/formats.js";
import { Terminal } from "../../report/terminal.js";
import { command, oneOf, text } from "../options.js";
import { setupHere } from "./shared.js";

const HELP = `Usage: dtask-lint doctor [--format text|json]

Says for each worktree whether the hooks and the merge driver will really run, and
how to mend it if not. It changes nothing. Exit code: 0 all run, 1 some do not.

Example:
  dtask-lint doctor
`;

const RUN_BY = {
  plain: "git",
  husky: "husky",
  lefthook: "lefthook",
  "pre-commit": "the pre-commit framework",
  outside: "hooks outside the repository",
};

function print(out: Terminal, { worktree, manager, problems }: Diagnosis): void {
  if (problems.length === 0)
    out.line(["green", "✔ "], worktree, ["dim", `: the hooks run, through ${RUN_BY[manager]}`]);
  else out.line(["red", "✖ "], worktree);
  for (const { message, fix = "" } of problems) {
    out.line(`  ${message}`);
    out.line(["dim", `    ${fix}`]);
  }
}

export const run = command({ help: HELP, options: { format: text } }, async (values) => {
  const format = oneOf("format", values.format ?? "text", ["text", "json"]);
  const { root, program } = await setupHere();
  const worktrees = await Promise.all((await listWorktrees(root)).map((worktree) => diagnose(worktree, program)));
  if (format === "json") printJson({ version: 1, worktrees });
  else for (const each of worktrees) print(new Terminal(stdout), each);
  return worktrees.some(({ problems }) => problems.length > 0) ? 1 : 0;
});
