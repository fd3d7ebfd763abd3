import { below } from "../../base/paths.js";
import type { Status } from "../../model/status.js";
import { NO_ID, type Task } from "../../model/task.js";
import { wrongValue } from "../invalid-fields.js";
import { idOf, taskOf, wording } from "../tasks.js";
import type { Folder } from "./folder.js";
import { readTaskFile, type TaskFile } from "./task-file.js";

/** Teams name their own statuses. One that fits none of these, and is not the last, is open. */
const STATUS_WORDS: [RegExp, Status][] = [
  [/^(?:done|completed?)\b/i, "Done"],
  [/^(?:cancel|won'?t|skipped|rejected|obsolete|duplicate|superseded|abandoned)/i, "Cancelled"],
  [/^(?:draft|blocked|deferred|on hold)/i, "InDraft"],
  [/review|testing/i, "InReview"],
  [/progress|doing/i, "InProgress"],
];

export const isInArchive = (home: string, path: string) => below(home, path)?.startsWith("archive/");

function statusOf(written: string, { lastStatus }: Folder): Status {
  const known = STATUS_WORDS.find(([pattern]) => pattern.test(wording(written) ?? ""))?.[1];
  return known ?? (written.toLowerCase() === lastStatus?.toLowerCase() ? "Done" : "InSpec");
}

function readTask({ source, data, description, criteria }: TaskFile, folder: Folder, home: string): Task {
  const subfolder = below(home, source.path)?.split("/")[0];
  const [id, title, writtenStatus] = [folder.plainId(data.id), wording(idOf(data.title)), idOf(data.status)];
  const status = statusOf(writtenStatus, folder);
  // Archiving an open task is the tool's way to drop it.
  const statusByFolder =
    status === "Done"
      ? undefined
      : subfolder === "archive"
        ? "Cancelled"
        : subfolder === "drafts"
          ? "InDraft"
          : undefined;
  return taskOf({
    id,
    title,
    status: statusByFolder ?? status,
    writtenStatus: statusByFolder === "Cancelled" ? "archived" : writtenStatus || undefined,
    blockedBy:
      subfolder === "archive" ? [] : [data.dependencies].flat().flatMap((other) => folder.plainId(other) || []),
    parent: folder.plainId(data.parent_task_id) || undefined,
    requirement: { title, description, criteria: criteria.map(({ text }) => text) },
    criteria,
    archived: subfolder === "archive" || subfolder === "completed",
    data: { ...data, file: source.path, description, criteria },
    invalid: id === NO_ID && source.isUtf8 ? [wrongValue(["id"], data.id, "the id in the file's name")] : [],
  });
}

export async function readTasks(folder: Folder, home: string, paths: Iterable<string>): Promise<Map<Task, TaskFile>> {
  const files = await Promise.all([...paths].map((path) => readTaskFile(folder.snapshot, path)));
  return new Map(files.flatMap((file) => (file ? [[readTask(file, folder, home), file]] : [])));
}
