import { times } from "../ledgers.mjs";
import { compare } from "../measure.mjs";
import { DTASK } from "../place.mjs";
import { checkpointCommit, finishingCommit, project } from "../repos.mjs";

// The check leaves a mark, so that a run which should have used the remembered pass fails if it did not.
const CONFIG = "verify: touch .git/bench/ran\n";
const FORGET_MARK = "rm -f .git/bench/ran";
const withoutCheck = (side) => ({ ...side, run: `${side.run} && test ! -e .git/bench/ran` });

function sidesFor(plain, checked) {
  const { cwd, current, finished, edited } = checked;
  const verify = `${DTASK} verify ${current.id}`;
  const passed = (start) => `${start}; ${verify} 2>&1; ${FORGET_MARK}`;
  const noCheck = (kind) => ({ [`${kind}, no check`]: {} });
  return {
    "git with no hooks": { cwd, before: finished, run: "git -c core.hooksPath=none commit -qm Bare" },
    "finishes no task, no check": checkpointCommit(plain),
    "finishes no task, a check in the config": withoutCheck({
      ...checkpointCommit(checked, noCheck("finishes no task")),
      before: `${edited}; ${FORGET_MARK}`,
    }),
    "finishes a task, no check": finishingCommit(plain),
    "finishes a task whose check has passed": withoutCheck({
      ...finishingCommit(checked, noCheck("finishes a task")),
      before: passed(finished),
    }),
    "`verify` with a remembered pass": withoutCheck({ cwd, before: passed(finished), run: verify }),
    "`done` with a remembered pass": withoutCheck({
      cwd,
      before: passed(edited),
      run: `${DTASK} done ${current.id}`,
      says: /unblocked/,
      against: noCheck("finishes a task"),
    }),
  };
}

export async function proof() {
  for (const count of [100, 100_000]) {
    const files = Object.fromEntries(
      times(count, (index) => [`lib/${index % 50}/${index % 1000}/${index}.ts`, `${index}\n`]),
    );
    const plain = await project({ files });
    const checked = await project({ files: { ...files, "dtask-lint.yaml": CONFIG } });
    compare(`Checks, ${count.toLocaleString("en")} files`, count === 100 ? 7 : 3, sidesFor(plain, checked));
  }
}
