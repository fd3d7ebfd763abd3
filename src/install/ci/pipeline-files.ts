import { isMap, parseAllDocuments } from "yaml";
import type { CiProgram } from "./ci-program.js";

const scalar = (line: string) => (/^[\w(][\w ./=&()|>-]*$/.test(line) ? line : JSON.stringify(line));

const VERIFY_NOTE = "This runs the checks of the tasks that were finished. Install what they need above.";

export function gitHubWorkflow({ install, run }: CiProgram): string {
  return `name: dtask-lint

on:
  push:
  pull_request:
  merge_group:

permissions:
  contents: read

jobs:
  dtask-lint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          # Each commit is judged against its parent, so the whole history is needed.
          fetch-depth: 0
          # verify runs the repository's code, which needs no token.
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 22
          package-manager-cache: false
${[...install, run].map((line) => `      - run: ${scalar(line)}\n`).join("")}      # ${VERIFY_NOTE}
      - run: ${scalar(`${run} verify`)}
`;
}

/** The keys of a .gitlab-ci.yml, which may follow a header document. Undefined when it is not a map that parses. */
export function readPipeline(text: string): Record<string, unknown> | undefined {
  const document = parseAllDocuments(text, { logLevel: "silent" }).at(-1);
  if (!document) return {};
  return document.errors.length === 0 && isMap(document.contents) ? document.toJS({ maxAliasCount: -1 }) : undefined;
}

/** A job that fits among `others`: it has a stage that exists, and no rules that would start pipelines of its own. */
export function gitLabJob({ install, run }: CiProgram, others: Record<string, unknown>): string {
  const stages = Array.isArray(others.stages) ? others.stages.flat() : others.include ? [".pre"] : ["test"];
  const stage = stages.includes("test") ? "test" : String(stages[0] ?? ".pre");
  // The first run is for the report. The second is for the log, and gives the verdict.
  const script = [...install, `${run} --format gitlab > gl-code-quality-report.json || true`, run];
  return `dtask-lint:
  stage: ${scalar(stage)}
  image: node:22
  needs: []
  inherit:
    default: [tags]
  variables:
    # Each commit is judged against its parent, so the whole history is needed.
    GIT_DEPTH: 0
  script:
${script.map((line) => `    - ${scalar(line)}\n`).join("")}    # ${VERIFY_NOTE}
    - ${scalar(`${run} verify`)}
  artifacts:
    when: always
    reports:
      codequality: gl-code-quality-report.json
`;
}
