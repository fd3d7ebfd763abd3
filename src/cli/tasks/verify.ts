import { CannotCheck, Refusal } from "../../base/errors.js";
import { stderr, stdout } from "../../base/stdio.js";
import { listed } from "../../base/text.js";
import { readDisk, withContext } from "../../commands/context.js";
import type { Selection } from "../../commands/find-lists.js";
import { chosenOnDisk, finishedInRange, listsHere } from "../../commands/verify.js";
import { isInGit } from "../../facts/context.js";
import { notARepository } from "../../git/repository.js";
import { ABSENT, readStatus } from "../../git/worktree.js";
import { newReport } from "../../judge/report.js";
import { refuseInsideCheck } from "../../proof/environment.js";
import { verify } from "../../proof/verify.js";
import { printJson } from "../../report/formats.js";
import { Terminal } from "../../report/terminal.js";
import { isCi } from "../../select/ci-event.js";
import { command, flag, text } from "../options.js";
import { openReport } from "../report.js";
import { COMMON, planNamed } from "./shared.js";

const HELP = `Usage: dtask-lint verify [id…] [options]

Runs the checks of these tasks on the files on disk. By default it takes the
tasks that are newly Done, or else those in progress. In CI it takes every task
that the event's commits finished. This runs the repository's code.
For a spec plan it prints each check step's output beside what the plan expects.

Options:
  --done                every Done task, to find regressions
  --from <rev>          every task that the commits after <rev> finished
  --fail-first          first take back each task's commits, tests aside, and
                        see that a check fails; always on for a range in CI
  --no-cache            run a check even if it has passed on the same files
  --strict              fail on warnings too
  --quiet               print errors only
  --format <name>       text, json, github, gitlab or sarif
  --plan <name>         the tasks of this format, such as features or spec
  --config <file>       use this config, not dtask-lint.yaml
  --cwd <dir>           run in this folder

Examples:
  dtask-lint verify 3
  dtask-lint verify --from origin/main --fail-first
`;

const options = { ...COMMON, done: flag, from: text, "fail-first": flag, "no-cache": flag, strict: flag, quiet: flag };

async function showSpecChecks(selection: Selection, ids: string[], asJson: boolean): Promise<number> {
  const out = new Terminal(asJson ? stderr : stdout);
  const { verifySpec } = await import("../../commands/verify-spec.js");
  const { lines, data } = await verifySpec(selection, ids, (page) => out.page(page));
  out.page(lines);
  if (asJson) printJson({ version: 1, ...data });
  return 0;
}

export const run = command({ help: HELP, options, most: Infinity }, async (values, ids) => {
  const { done = false, from } = values;
  const chosen = [ids.length > 0 && "a task id", done && "--done", from !== undefined && "--from"].filter(Boolean);
  if (chosen.length > 1) throw new CannotCheck(`${chosen.join(" and ")} cannot be combined`, "Give one of them.");
  if (process.env.GITHUB_EVENT_NAME === "pull_request_target") {
    throw new CannotCheck(
      "verify runs a pull request's code, and pull_request_target would hand it the repository's secrets",
      "Run it under the pull_request event.",
    );
  }
  const plan = planNamed(values);
  const { format, close } = await openReport(values);
  const inCi = isCi(process.env);
  const isRange = from !== undefined || (inCi && chosen.length === 0);

  return withContext(process.cwd(), values.config, async (here) => {
    if (!isInGit(here)) throw notARepository();
    refuseInsideCheck(here.root);
    const disk = await readDisk(here);
    const edited = values["fail-first"]
      ? readStatus(here.repository).paths.filter(({ inHead, inIndex }) => inHead !== ABSENT || inIndex !== ABSENT)
      : [];
    if (edited.length > 0) {
      throw new CannotCheck(
        `--fail-first takes back a task's commits on disk, and there are uncommitted changes: ${listed(edited.map(({ path }) => path))}`,
        "Commit or stash them first.",
      );
    }
    const selection = isRange ? undefined : await listsHere(here, disk, plan);
    if (selection?.list?.format.name === "spec" && !done)
      return showSpecChecks(selection as Selection, ids, format === "json");
    const lists = selection?.lists ?? [];
    const report = newReport();
    const { context, ...choice } = await (isRange
      ? finishedInRange(here, disk, from, report)
      : chosenOnDisk(here, disk, { ids, done, lists }, report));
    const failFirst = values["fail-first"] ?? (inCi && isRange);
    const ignoresPasses = values["no-cache"] ?? (inCi || isRange || done || failFirst);
    const passes = await verify(context, disk, { ...choice, failFirst, ignoresPasses, isCi: inCi }, report);
    if (!values.quiet) new Terminal(stderr).page(passes.map((line) => [line]));
    return close(report);
  }).catch((error) => {
    // Exit code 1 would say that a check failed.
    throw error instanceof Refusal ? new CannotCheck(error.message, error.fix) : error;
  });
});
