import { ledgerText, message, task, times } from "../ledgers.mjs";
import { compare } from "../measure.mjs";
import { DTASK, sh, writeFiles } from "../place.mjs";
import { repoWith } from "../repos.mjs";

export async function globs() {
  const sides = {};
  for (const count of [2000, 20_000]) {
    const tasks = times(count, (id) =>
      task(id, { status: id % 2 ? "InProgress" : "InSpec", files_modified: [`src/part-${id}/**/*.ts`] }),
    );
    const cwd = await repoWith([["[Plan] Start", { "task.json": ledgerText(tasks) }]]);
    for (const command of ["task.json", "next --parallel"]) {
      const against = count === 2000 ? {} : { [`\`${command}\`, 2,000 tasks`]: { within: 12 } };
      sides[`\`${command}\`, ${count.toLocaleString("en")} tasks`] = { cwd, run: `${DTASK} ${command}`, against };
    }
  }
  compare("Globs in `files_modified`, with half the tasks in progress", 3, sides);

  const current = task(1, { status: "InProgress", files_modified: ["src/"] });
  const cwd = await repoWith([["[Plan] Start", { "task.json": ledgerText([current]) }]]);
  writeFiles(cwd, Object.fromEntries(times(1500, (index) => [`src/part-${index}/file-${index}.ts`, ""])));
  sh(cwd, "git add -A");
  const listing = (name, entries, against) => {
    writeFiles(cwd, { [`.git/${name}`]: message({ ...current, files_modified: [entries.join(", ")] }) });
    return { cwd, run: `${DTASK} --edit .git/${name}`, against };
  };
  const globList = (count) => times(count, (index) => `src/part-${index}/*.ts`);
  compare("A commit of 1,500 files, by what its `Files:` line lists", 3, {
    "one folder": listing("folder", ["src/"]),
    "1,500 globs": listing("some", globList(1500), { "one folder": {} }),
    "15,000 globs": listing("many", globList(15_000), { "one folder": {}, "1,500 globs": { within: 12 } }),
  });
}
