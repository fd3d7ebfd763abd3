import { CannotCheck } from "../../base/errors.js";
import { stdout } from "../../base/stdio.js";
import { contextFor } from "../../facts/context.js";
import { readVersion } from "../../facts/version.js";
import { findRepository } from "../../git/repository.js";
import { addAgentsSection } from "../../install/agents-files.js";
import { agentsSection } from "../../install/agents-section.js";
import { addClaudeHooks } from "../../install/claude.js";
import { activate, install } from "../../install/install.js";
import { nextSteps } from "../../install/next-steps.js";
import { addGitHubWorkflow, addGitLabJob } from "../../install/pipelines.js";
import type { Setup } from "../../install/setup.js";
import { newReport, type Report } from "../../judge/report.js";
import { Terminal } from "../../report/terminal.js";
import { TextReporter } from "../../report/text.js";
import { checkDisk } from "../../select/disk.js";
import { DiskSnapshot } from "../../snapshot/disk.js";
import { readOptions } from "../options.js";
import { carryOut, expectNoWords, printAdvice, setupHere } from "./shared.js";

const HELP = `Usage: dtask-lint init [--github] [--gitlab] [--claude]

Sets this repository up: a config, a ledger if there is none, the git hooks and the
ledger's merge driver. Hooks that exist keep running. It is safe to run again.

Options:
  --github     also write a GitHub Actions workflow
  --gitlab     also add a job to .gitlab-ci.yml
  --claude     also guard Claude Code's edits, and describe the method in AGENTS.md
  --activate   only switch the hooks and the merge driver on in this clone, changing
               no tracked file: what the install script in package.json runs

Example:
  dtask-lint init --github --claude
`;

const flag = { type: "boolean" } as const;

async function checkFiles({ root, repository }: Setup): Promise<Report> {
  const disk = new DiskSnapshot(root);
  const report = newReport();
  const context = await contextFor(repository, disk);
  await checkDisk(context, await readVersion(context, disk), report);
  return report;
}

export async function run(args: string[]): Promise<number> {
  const parsed = readOptions(args, { github: flag, gitlab: flag, claude: flag, activate: flag }, HELP);
  if (!parsed) return 0;
  expectNoWords(parsed.positionals);
  const { github, gitlab, claude } = parsed.values;
  if (parsed.values.activate) {
    if (github || gitlab || claude) throw new CannotCheck("--activate takes no other option");
    // An install also runs where there is no repository, as in a container's build.
    const setup = findRepository(process.cwd()) && (await setupHere());
    if (setup) await carryOut(setup, undefined, () => activate(setup));
    return 0;
  }

  const out = new Terminal(stdout);
  const setup = await setupHere();
  const { report, steps } = await carryOut(setup, out, async () => {
    const ledger = await install(setup);
    if (github) await addGitHubWorkflow(setup);
    if (gitlab) await addGitLabJob(setup);
    if (claude) await addClaudeHooks(setup).then(() => addAgentsSection(setup, agentsSection(ledger)));
    const report = await checkFiles(setup);
    return { report, steps: await nextSteps(setup, report) };
  });
  if (setup.changes.length === 0) out.line("Everything is in place already.");
  out.line();
  new TextReporter(out).end(report);
  printAdvice(out, [...setup.advice, steps]);
  return 0;
}
