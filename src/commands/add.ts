import type { Answer } from "../base/answer.js";
import { CannotCheck, Refusal } from "../base/errors.js";
import { shown } from "../base/text.js";
import { withEntriesAdded } from "../document/list-entries.js";
import { newEntry } from "../document/new-entry.js";
import type { Flat } from "../document/style.js";
import { whileLocked } from "../edit/write.js";
import type { Context } from "../facts/context.js";
import type { AddRequest } from "../formats/adapter.js";
import type { Ledger } from "../formats/dtask/ledger.js";
import { isOpen } from "../model/status.js";
import { sameValue } from "../model/task.js";
import type { Fields } from "./change-tasks.js";
import { drafted, editLedger, judgeDraft } from "./edit-ledger.js";
import { freeId } from "./free-id.js";
import { inColourOf, warningData, warningLines } from "./layout.js";
import type { ParsedLedger } from "./parsed-ledger.js";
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

export async function addTask(context: Context, previous: ParsedLedger, request: AddRequest): Promise<Answer> {
  expectRequired(request);
  const append = async (version: ParsedLedger) => {
    const { ledger } = version;
    const { file } = ledger;
    const fields = typedFields(context, ledger, request);
    expectCheckForEachItem(fields);
    expectNew(ledger, fields);
    const { blocked_by = [], files_modified, verify, ...required } = fields;
    const task: Flat = {
      id: await freeId(context, ledger.path, ledger.nextId, file),
      ...(required as Flat),
      status: "InDraft",
      blocked_by,
      ...(files_modified && { files_modified }),
      ...(verify && { verify }),
    };
    const text = withEntriesAdded(file, [newEntry(file, task)]);
    const after = await drafted(context, version, file, text, [...file.items, task]);
    return { after, task, warnings: await judgeDraft(context, version, after, "add this task") };
  };
  const { task, warnings } = await whileLocked(context, () => editLedger(context, previous, append));
  return {
    lines: [
      [["bold", `Task#${task.id}`], " added as ", inColourOf("InDraft"), `: ${shown(String(task.title))}`],
      ...warningLines(warnings),
    ],
    data: { id: task.id, task, warnings: warningData(warnings) },
  };
}
