import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { Answer } from "../base/answer.js";
import { CannotCheck } from "../base/errors.js";
import { isAbsolute } from "../base/path-set.js";
import { quoted, shown } from "../base/text.js";
import { withEntriesAdded } from "../document/list-entries.js";
import { newEntry } from "../document/new-entry.js";
import { whileLocked } from "../edit/write.js";
import type { Context } from "../facts/context.js";
import { CATEGORIES } from "../formats/dtask/fields.js";
import { idNamed } from "../formats/dtask/invalid-fields.js";
import { pathFromRoot } from "../snapshot/disk.js";
import { drafted, editLedger, judgeDraft } from "./edit-ledger.js";
import { freeId } from "./free-id.js";
import { inColourOf, warningData, warningLines } from "./layout.js";
import type { ParsedLedger } from "./parsed-ledger.js";
import type { AddRequest } from "./source.js";

function blockerIds(typed: readonly string[]): number[] {
  const words = typed.flatMap((list) => list.split(/[,，、]|(?<=\d)\s+/)).filter((word) => word.trim() !== "");
  const ids = words.map((word) => {
    const id = idNamed(word);
    if (id === undefined) throw new CannotCheck(`--blocked-by: ${quoted(word)} is not an id`, "Write it as 3 or 3,4.");
    return id;
  });
  return [...new Set(ids)];
}

/** The ledger names files from the root. One that is plainly typed from the current folder is written that way too. */
function fromRoot({ root }: Context, path: string): string {
  const isFromHere = /^\.\.?[\\/]/.test(path) || (existsSync(path) && !existsSync(resolve(root, path)));
  return (isFromHere && !isAbsolute(path) && pathFromRoot(root, resolve(path))) || path;
}

function fieldsOf(context: Context, request: AddRequest) {
  const { title = "", description = "", category = "", acceptance, steps, blockedBy, files } = request;
  const given = { title, description, category, acceptance: acceptance.join(""), step: steps.join("") };
  const missing = Object.entries(given).flatMap(([name, text]) => (text.trim() === "" ? `--${name}` : []));
  if (missing.length > 0)
    throw new CannotCheck(`add needs ${missing.join(", ")}`, "dtask-lint add --help shows an example.");
  const known = CATEGORIES.find((each) => each === category.trim().toLowerCase());
  if (!known) throw new CannotCheck(`unknown category ${quoted(category)}`, `Use one of: ${CATEGORIES.join(", ")}`);
  return {
    title,
    description,
    acceptance,
    steps,
    category: known,
    status: "InDraft",
    blocked_by: blockerIds(blockedBy),
    ...(files.length > 0 && { files_modified: files.map((path) => fromRoot(context, path)) }),
  };
}

export async function addTask(context: Context, previous: ParsedLedger, request: AddRequest): Promise<Answer> {
  const fields = fieldsOf(context, request);
  const append = async (version: ParsedLedger) => {
    const { ledger } = version;
    const { file } = ledger;
    const id = await freeId(context, ledger.path, ledger.nextId, file);
    const task = {
      id,
      ...fields,
      blocked_by: fields.blocked_by.filter((each) => ledger.statusOf(String(each)) !== "Done"),
    };
    const after = await drafted(context, version, file, withEntriesAdded(file, [newEntry(file, task)]), [
      ...file.items,
      task,
    ]);
    return { after, task, warnings: await judgeDraft(context, version, after, "add this task") };
  };
  const { task, warnings } = await whileLocked(context, () => editLedger(context, previous, append));
  return {
    lines: [
      [["bold", `Task#${task.id}`], " added as ", inColourOf("InDraft"), `: ${shown(task.title)}`],
      ...warningLines(warnings),
    ],
    data: { id: task.id, task, warnings: warningData(warnings) },
  };
}
