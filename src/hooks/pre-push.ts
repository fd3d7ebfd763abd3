import { readStandardInput } from "../base/stdio.js";
import { shown } from "../base/text.js";
import { unwatched } from "../base/values.js";
import { contextFor } from "../facts/context.js";
import { remoteTips } from "../git/branches.js";
import { commitId, listRange } from "../git/commits.js";
import type { Repository } from "../git/repository.js";
import { splitLines } from "../git/run.js";
import { hasErrors, newReport } from "../judge/report.js";
import { streamTo } from "../report/progress.js";
import type { Terminal } from "../report/terminal.js";
import { TextReporter } from "../report/text.js";
import { checkRange } from "../select/ranges.js";
import { GitSnapshot } from "../snapshot/git.js";

interface Update {
  ref: string;
  local: string;
  remote: string | undefined;
}

async function readUpdates(env: NodeJS.ProcessEnv): Promise<Update[]> {
  // The pre-commit framework keeps git's input to itself, and leaves out both ids when the push holds the first commit.
  const local = env.PRE_COMMIT === "1" ? env.PRE_COMMIT_TO_REF || env.PRE_COMMIT_LOCAL_BRANCH : undefined;
  if (local) return [{ ref: env.PRE_COMMIT_REMOTE_BRANCH ?? local, local, remote: env.PRE_COMMIT_FROM_REF }];
  return splitLines((await readStandardInput()).toString()).map((line) => {
    // The local name comes first, and may hold spaces: HEAD@{2 days ago}.
    const [id = "", ref = "", remote] = line.trim().split(" ").slice(-3);
    return { ref, local: id, remote };
  });
}

export async function prePush(repository: Repository, _args: string[], out: Terminal): Promise<boolean> {
  const updates = await readUpdates(process.env);
  const commitOf = async (name: string | undefined) => (name ? await commitId(repository, name) : undefined);
  // A deletion's zeros, a tag of a blob and a tip that we never fetched are no commits of ours.
  const resolving = unwatched(
    Promise.all([
      Promise.all(updates.map(({ local }) => commitOf(local))),
      Promise.all(updates.map(({ remote }) => commitOf(remote))),
    ]),
  );
  // What any remote has was judged before, as when a fork is synced.
  const known = remoteTips(repository);
  const [tips, replaced] = await resolving;
  const excluded = [...known, ...replaced.filter((id) => id !== undefined)];
  const all = listRange(repository, { tips: tips.filter((id) => id !== undefined), excluded });
  const added = new Set(all.map(({ id }) => id));

  const report = newReport();
  const reporter = new TextReporter(out);
  for (const [index, tip] of tips.entries()) {
    if (tip === undefined || !added.has(tip)) continue;
    const snapshot = GitSnapshot.of(repository.objects, tip);
    const range = { tip, excluded, name: shown(updates[index]?.ref.replace(/^refs\/(?:heads|tags)\//, "") ?? "") };
    const links = await checkRange(await contextFor(repository, snapshot), range, report, {
      pickedFor: snapshot,
      links: tips.length === 1 ? all : undefined,
      onProgress: streamTo(reporter),
    });
    for (const { id } of links) added.delete(id);
    excluded.push(tip);
  }
  reporter.end(report);
  if (!hasErrors(report)) return true;
  out.line("Nothing was pushed. Mend the commits above with git commit --amend or git rebase -i, then push again.");
  return false;
}
