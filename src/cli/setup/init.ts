import { CannotCheck } from "../../base/errors.js";
import { stdout } from "../../base/stdio.js";
import { findRepository } from "../../git/repository.js";
import { addAgentsSection } from "../../install/agents/agents-files.js";
import { agentsSection } from "../../install/agents/agents-section.js";
import { addClaudeHooks } from "../../install/agents/claude.js";
import { addGitHubWorkflow, addGitLabJob, adviseOnVerify, renewCopy } from "../../install/ci/pipelines.js";
import { activate, install } from "../../install/install.js";
import { nextSteps } from "../../install/next-steps.js";
import { checkFiles } from "../../install/project/read-project.js";
import { Terminal } from "../../report/terminal.js";
import { TextReporter } from "../../report/text.js";
import { command, flag, oneOf, text } from "../options.js";
import { listingChanges, printAdvice, setupHere } from "./shared.js";

const HELP = `Usage: dtask-lint init [--github] [--gitlab] [--claude] [--untagged <mode>] [--preset <name>]

Sets this repository up: a config, a task.json if it has no task list, the git
hooks and the merge driver. Your hooks keep running. It is safe to run again.

Options:
  --github           also write a GitHub Actions workflow
  --gitlab           also add a job to .gitlab-ci.yml
  --claude           also guard Claude Code's edits, and instruct it in AGENTS.md
  --untagged <mode>  what happens to a commit of code that names no task: reject, allow,
                     or commitlint, which is the default where commitlint has a config
  --preset <name>    default, strict, or report, under which every finding is a warning
  --activate         only switch the hooks and the merge driver on in this clone, and
                     change no tracked file; the install script in package.json runs it

Example:
  dtask-lint init --github --claude
`;

const OPTIONS = { github: flag, gitlab: flag, claude: flag, activate: flag, untagged: text, preset: text };

export const run = command({ help: HELP, options: OPTIONS }, async (values) => {
  const { github, gitlab, claude, untagged, preset } = values;
  const choices = {
    untagged: untagged === undefined ? undefined : oneOf("untagged", untagged, ["reject", "allow", "commitlint"]),
    preset: preset === undefined ? undefined : oneOf("preset", preset, ["default", "strict", "report"]),
  };
  if (values.activate) {
    if (github || gitlab || claude || untagged || preset) throw new CannotCheck("--activate takes no other option");
    // An install also runs where there is no repository, as in a container's build.
    const setup = findRepository(process.cwd()) && (await setupHere());
    if (setup) await listingChanges(setup, undefined, () => activate(setup));
    return 0;
  }

  const out = new Terminal(stdout);
  const setup = await setupHere();
  const { report, steps } = await listingChanges(setup, out, async () => {
    const { ledgers, config } = await install(setup, choices);
    if (github) await addGitHubWorkflow(setup);
    if (gitlab) await addGitLabJob(setup);
    renewCopy(setup);
    adviseOnVerify(setup, config.verify);
    if (claude) await addClaudeHooks(setup).then(() => addAgentsSection(setup, agentsSection(ledgers[0])));
    const { report } = await checkFiles(setup);
    return { report, steps: await nextSteps(setup, ledgers, config, report) };
  });
  if (setup.changes.length === 0) out.line("Everything is in place already.");
  out.line();
  new TextReporter(out).end(report);
  printAdvice(out, [...setup.advice, steps]);
  return 0;
});
