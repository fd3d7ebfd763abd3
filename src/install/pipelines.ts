import { join } from "node:path";
import { findBlock, withBlock, withoutBlock } from "./block.js";
import { addCopy, type CiProgram, COPY, FROM_COPY, fromDependencies, removeCopy } from "./ci-program.js";
import { gitHubWorkflow, gitLabJob, readPipeline } from "./pipeline-files.js";
import { removeIfEmpty } from "./scripts.js";
import { editFile, readText, type Setup } from "./setup.js";

const WORKFLOW = ".github/workflows/dtask-lint.yml";
const PIPELINE = ".gitlab-ci.yml";

const runsCopy = ({ root }: Setup) => [WORKFLOW, PIPELINE].some((path) => readText(root, path)?.includes(`${COPY}/`));
const programFor = (setup: Setup): CiProgram => fromDependencies(setup) ?? FROM_COPY;

/** A workflow that is there may hold the user's edits, so it stays. */
export async function addGitHubWorkflow(setup: Setup): Promise<void> {
  await editFile(setup, WORKFLOW, (text) => text || gitHubWorkflow(programFor(setup)));
  if (!setup.touched.has(WORKFLOW)) setup.advice.push(`${WORKFLOW} exists, and is left as it is.`);
  if (runsCopy(setup)) addCopy(setup);
}

export async function addGitLabJob(setup: Setup): Promise<void> {
  await editFile(setup, PIPELINE, (text) => {
    const others = readPipeline(text);
    if (findBlock(PIPELINE, text) || others?.["dtask-lint"]) {
      setup.advice.push(`${PIPELINE} has a dtask-lint job, and is left as it is.`);
      return text;
    }
    const job = gitLabJob(programFor(setup), others ?? {});
    const joined = withBlock(PIPELINE, text, job);
    const keys = Object.keys(readPipeline(joined) ?? {});
    if (others && keys.length === Object.keys(others).length + 1) return joined;
    setup.advice.push(`${PIPELINE} cannot take a job at its end. Add this one:\n\n${job.trimEnd()}`);
    if (job.includes(`${COPY}/`)) addCopy(setup);
    return text;
  });
  if (runsCopy(setup)) addCopy(setup);
}

export async function removePipelines(setup: Setup): Promise<void> {
  const asWritten = [programFor(setup), FROM_COPY].map(gitHubWorkflow);
  await editFile(setup, WORKFLOW, (text) => (asWritten.includes(text.replaceAll("\r\n", "\n")) ? "" : text));
  if (setup.touched.has(WORKFLOW))
    for (const folder of [".github/workflows", ".github"]) removeIfEmpty(join(setup.root, folder));
  else if (readText(setup.root, WORKFLOW)) setup.advice.push(`${WORKFLOW} has your edits, so it stays.`);
  await editFile(setup, PIPELINE, (text) => withoutBlock(PIPELINE, text));
  if (!runsCopy(setup)) removeCopy(setup);
}
