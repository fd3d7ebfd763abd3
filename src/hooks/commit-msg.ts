import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { CannotCheck } from "../base/errors.js";
import { shellWord } from "../base/text.js";
import { settleClear } from "../edit/settle.js";
import { type Caller, findCaller } from "../git/caller.js";
import { type Repository, stateFolder } from "../git/repository.js";
import type { Verdict } from "../judge/judge.js";
import { newReport } from "../judge/report.js";
import { suggestMessage } from "../judge/suggest.js";
import { additionsFor, withAdditions } from "../message/complete.js";
import type { Terminal } from "../report/terminal.js";
import { TextReporter } from "../report/text.js";
import { type MessageFile, readMessageFile } from "../select/message-file.js";
import { isRefused, judgePending } from "./at-commit.js";
import { orNote } from "./or-note.js";

function complete(file: string, { message, rest }: MessageFile, { commit }: Verdict): void {
  const claim = commit?.isSquash ? undefined : commit?.claims[0];
  if (!commit || !claim) return;
  const text = withAdditions(message, claim, additionsFor(message, claim, claim.task, commit.workFiles));
  if (text !== message.text) writeFileSync(file, Buffer.concat([Buffer.from(text), rest]));
}

/** Git's own copy is overwritten by the next try. */
function keep(repository: Repository, file: string): string {
  const kept = join(stateFolder(repository), "refused-message");
  mkdirSync(stateFolder(repository), { recursive: true });
  copyFileSync(file, kept);
  // Hooks run at the top of the worktree, and GIT_PREFIX is where the user is.
  return relative(join(repository.root, process.env.GIT_PREFIX ?? ""), kept);
}

const CHOOSES_FILES = ["-a", "--all", "-i", "--include", "-o", "--only", "--allow-empty"];

/** The same commit, with the editor open on the kept message. */
function commandToRetry({ amends, options, paths = [] }: Caller, kept: string): string {
  const flags = options.map(({ name }) => name).filter((name) => CHOOSES_FILES.includes(name));
  const words = [...(amends ? ["--amend"] : []), ...flags, "-e", "-F", kept, ...(paths.length > 0 ? ["--"] : [])];
  return `git commit ${words.concat(paths).map(shellWord).join(" ")}`;
}

async function judgeMessage(repository: Repository, file: string, out: Terminal): Promise<boolean> {
  const caller = findCaller();
  const read = readMessageFile(repository, file, caller.options);
  const judged = await judgePending(repository, caller, read.message);
  const { verdict, pending } = judged;
  const refused = isRefused(judged);
  if (refused && read.message.subject === "") {
    out.line("dtask-lint: the message is empty; nothing was committed");
    return false;
  }

  // A clean merge skips pre-commit, which has otherwise shown these warnings.
  const ofFiles = verdict.ofFiles.filter(({ severity }) => severity === "error" || caller.command === "merge");
  const findings = [...ofFiles, ...verdict.ofStep];
  const checked = refused
    ? ["this commit; nothing was committed"]
    : pending.subject.after.ledger || findings.length > 0
      ? ["this commit"]
      : [];
  new TextReporter(out).end(newReport({ findings, checked, suggestion: suggestMessage(verdict) }));
  if (!refused) complete(file, read, verdict);
  else {
    const again = commandToRetry(caller, keep(repository, file));
    out.line(["dim", `Your message is kept. To edit it and try again: ${again}`]);
  }
  return !refused;
}

export async function commitMsg(repository: Repository, [file]: string[], out: Terminal): Promise<boolean> {
  if (file === undefined)
    throw new CannotCheck(
      "commit-msg needs the message's file",
      'Pass on git\'s argument: dtask-lint hook commit-msg "$1"',
    );
  let passes = false;
  try {
    passes = await judgeMessage(repository, file, out);
    return passes;
  } finally {
    if (!passes) await orNote(out, settleClear(repository));
  }
}
