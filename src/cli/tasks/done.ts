import { stderr } from "../../base/stdio.js";
import { finishTask } from "../../commands/done/done.js";
import { taskId } from "../../commands/which-task.js";
import { isInGit } from "../../facts/context.js";
import { notARepository } from "../../git/repository.js";
import { Terminal } from "../../report/terminal.js";
import { command, flag, text, texts } from "../options.js";
import { askLedger } from "./shared.js";

const HELP = `Usage: dtask-lint done <id> [options]

Runs a confirmed task's checks, sets it Done, and commits it through git. The
commit holds what is staged, the task's files_modified, and this task's change
to the ledger. If anything fails, the ledger and the index stay as they were.
A change that needs a person's approval stops at InReview.

Options:
  --all                 commit every changed and new file
  --evidence <text>     what you ran and saw, where no check covers it
  -m, --message <text>  a paragraph of the body, or trailers
  --review              stop at InReview
  --format <name>       text or json
  --cwd <dir>           run in this folder

Examples:
  dtask-lint done 3 --all
  dtask-lint done 3 --evidence "L1 (signed in from the browser)"
  dtask-lint done 3 -m "Approved-by: the API's owner"
`;

const options = {
  all: { ...flag, short: "a" },
  review: flag,
  evidence: texts,
  message: { ...texts, short: "m" },
  format: text,
} as const;

export const run = command({ help: HELP, options, least: 1 }, (values, [target = ""]) =>
  askLedger("done", values, (context, disk) => {
    const { all = false, review = false, evidence = [], message: body = [] } = values;
    const request = { id: taskId(target, "dtask-lint done 3"), all, review, evidence, body };
    if (!isInGit(context)) throw notARepository();
    return finishTask(context, disk, request, (lines) => new Terminal(stderr).page(lines));
  }),
);
