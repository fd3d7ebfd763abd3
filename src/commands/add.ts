import type { Answer } from "../base/answer.js";
import { CannotCheck, Refusal } from "../base/errors.js";
import { shown } from "../base/text.js";
import type { Flat } from "../document/style.js";
import type { Context } from "../facts/context.js";
import type { AddRequest } from "../formats/adapter.js";
import type { Ledger } from "../formats/dtask/ledger.js";
import { isOpen } from "../model/status.js";
import { sameValue } from "../model/task.js";
import { type Fields, withTaskAdded } from "./draft.js";
import { changeTasks } from "./edit-ledger.js";
import { freeId } from "./free-id.js";
import { inColourOf } from "./layout.js";
import type { LedgerVersion } from "./ledger-version.js";
import { expectCheckForEachItem, typedFields } from "./typed-fields.js";

function expectRequired({ title = "", description = "", category = "", acceptance, steps }: AddRequest): void {
  const given = { title, description, category, acceptance: acceptance.join(""), step: steps.join("") };
  const missing = Object.entries(given).flatMap(([name, text]) => (text.trim() === "" ? `--${name}` : []));
  if (missing.length > 0)
    throw new CannotCheck(`add needs ${missing.join(", ")}`, "dtask-lint add --help shows an example.");
}

/** A command that is run twice adds one task. Work that is closed may be asked for again. */
function expectNew(ledger: Ledger, fields: Fields): void {
  const twin = ledger.tasks.find(
    ({ status, data }) =>
      isOpen(status) &&
      ["title", "description", "acceptance", "steps"].every((key) => sameValue(data[key], fields[key])),
  );
  if (twin)
    throw new Refusal(
      `Task#${twin.id} has the same title, description, acceptance and steps, so nothing was added`,
      `To look at it: dtask-lint show ${twin.id}\nTo change it: dtask-lint edit ${twin.id} …`,
    );
}

export async function addTask(context: Context, previous: LedgerVersion, request: AddRequest): Promise<Answer> {
  expectRequired(request);
  const { task, notes, warnings } = await changeTasks(context, previous, async (version) => {
    const { ledger } = version;
    const fields = typedFields(context, ledger, request);
    expectCheckForEachItem(fields);
    expectNew(ledger, fields);
    const { blocked_by = [], files_modified, verify, ...required } = fields;
    const task: Flat = {
      id: await freeId(context, ledger.path, ledger.nextId, ledger.file),
      ...(required as Flat),
      status: "InDraft",
      blocked_by,
      ...(files_modified && { files_modified }),
      ...(verify && { verify }),
    };
    return { after: await withTaskAdded(context, version, task), task, action: "add this task" };
  });
  return {
    lines: [
      [["bold", `Task#${task.id}`], " added as ", inColourOf("InDraft"), `: ${shown(String(task.title))}`],
      ...notes,
    ],
    data: { id: task.id, task, warnings },
  };
}
