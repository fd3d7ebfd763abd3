import { quoted } from "../../base/text.js";
import { findBlock, withBlock, withoutBlock } from "../block.js";
import { readText, withoutComments } from "../files.js";
import { editFile, type Setup } from "../setup.js";
import { ciProgram } from "./ci-program.js";
import { gitHubWorkflow, gitLabJob, readPipeline } from "./pipeline-files.js";
import { addCopy, COPY, removeCopy } from "./program-copy.js";

const WORKFLOW = ".github/workflows/dtask-lint.yml";
const PIPELINE = ".gitlab-ci.yml";

const runsCopy = ({ root }: Setup) => [WORKFLOW, PIPELINE].some((path) => readText(root, path)?.includes(`${COPY}/`));

function adviseIfStale({ root, advice }: Setup, path: string, lines: string, what = path): void {
  if (!readText(root, path)?.replaceAll("\r\n", "\n").includes(lines))
    advice.push(`${what} is left as it is. To get this version's, delete it and run this again.`);
}

/** A workflow that is there may hold the user's edits, so it stays. */
export async function addGitHubWorkflow(setup: Setup): Promise<void> {
  const workflow = gitHubWorkflow(ciProgram(setup));
  await editFile(setup, WORKFLOW, (text) => text || workflow);
  adviseIfStale(setup, WORKFLOW, workflow);
}

export async function addGitLabJob(setup: Setup): Promise<void> {
  const program = ciProgram(setup);
  await editFile(setup, PIPELINE, (text) => {
    const others = readPipeline(text);
    const job = gitLabJob(program, others ?? {});
    const block = findBlock(PIPELINE, text);
    if (others?.["dtask-lint"] || withoutComments(block ? text.slice(block.start, block.end) : "").trim()) {
      adviseIfStale(setup, PIPELINE, job, `The dtask-lint job in ${PIPELINE}`);
      return text;
    }
    const joined = withBlock(PIPELINE, text, job);
    const keys = Object.keys(readPipeline(joined) ?? {});
    if (others && keys.length === Object.keys(others).length + 1) return joined;
    setup.advice.push(`${PIPELINE} cannot take a job at its end. Add this one:\n\n${job.trimEnd()}`);
    if (job.includes(`${COPY}/`)) addCopy(setup);
    return text;
  });
}

/** An older copy would not understand the config that this version writes. */
export function renewCopy(setup: Setup): void {
  if (runsCopy(setup)) addCopy(setup);
}

export async function removePipelines(setup: Setup): Promise<void> {
  const asWritten = gitHubWorkflow(ciProgram(setup));
  await editFile(setup, WORKFLOW, (text) => (text.replaceAll("\r\n", "\n") === asWritten ? "" : text));
  if (!setup.toCommit.has(WORKFLOW) && readText(setup.root, WORKFLOW))
    setup.advice.push(`${WORKFLOW} may hold your edits, so it stays. Delete it, or it will fail.`);
  await editFile(setup, PIPELINE, (text) => withoutBlock(PIPELINE, text));
  if (!runsCopy(setup)) removeCopy(setup);
}

/** The pipelines bring Node and the project's packages, and nothing else. */
export function adviseOnVerify(setup: Setup, command: string | undefined): void {
  const written = [WORKFLOW, PIPELINE].filter((path) => setup.toCommit.has(path));
  if (command === undefined || written.length === 0) return;
  if (/^(?:npm|pnpm|yarn|bun|node) /.test(command) && ciProgram(setup).install.length > 0) return;
  setup.advice.push(
    `CI will run ${quoted(command)}. Add the steps that install what it needs to ${written.join(" and ")}.`,
  );
}
