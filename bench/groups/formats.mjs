import { LISTS } from "../lists.mjs";
import { compare, nearNode, nodeStart } from "../measure.mjs";
import { DTASK, sh, writeFiles } from "../place.mjs";
import { init, repoWith } from "../repos.mjs";

/** A commit that finishes the list's first task, and `next`. */
async function workOn({ files, edit: [path, old, finished] }) {
  const cwd = await repoWith([["Start", files]]);
  init(cwd);
  writeFiles(cwd, { ".git/finished": files[path].replace(old, finished) });
  const reset = `git reset -q --hard ${sh(cwd, "git rev-parse HEAD").trim()}`;
  // The hooks say nothing of a sound commit, so this shows that the list is read at all.
  sh(cwd, `${DTASK} status`);
  const before = `${reset}; cp .git/finished "${path}"; git add "${path}"`;
  return {
    commit: { cwd, before, run: 'git commit -qm "Finish the first task"' },
    next: { cwd, before: reset, run: `${DTASK} next` },
  };
}

export async function formats() {
  const sides = { ...nodeStart };
  for (const [name, make] of Object.entries(LISTS)) {
    const [small, large] = [await workOn(make(200)), await workOn(make(2000))];
    for (const work of ["commit", "next"]) {
      const row = `${name}: ${work}`;
      sides[row] = { ...small[work], against: nearNode(work === "next" ? 3 : undefined) };
      sides[`${row}, 2,000`] = { ...large[work], against: { [row]: { within: 12 } } };
    }
  }
  compare("Other formats, 200 and 2,000 tasks", 3, sides);

  const backlogCommit = async (count) => (await workOn(LISTS["Backlog.md"](count))).commit;
  compare("A commit that changes one Backlog.md task", 9, {
    "20 tasks": await backlogCommit(20),
    "2,000 tasks": { ...(await backlogCommit(2000)), against: { "20 tasks": { within: 1.5 } } },
  });
}
