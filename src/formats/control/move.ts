import { type Answer, type Piece, rows } from "../../base/answer.js";
import { CannotCheck, Refusal } from "../../base/errors.js";
import { below, folderOf, nameOf } from "../../base/paths.js";
import { oneLine, quoted, shown } from "../../base/text.js";
import { type Edit, lineStart } from "../../document/edit.js";
import { exists } from "../../snapshot/snapshot.js";
import type { MoveRequest, Workspace } from "../adapter.js";
import { edited } from "../rewrites.js";
import { settingMark } from "../steps.js";
import { freePath } from "./add.js";
import { branchIndex, entryNamed, processOf } from "./commands.js";
import { entryStatusIn, type Index, STATUS_WORDS, type TaskEntry } from "./entries.js";
import { ARCHIVE_NAME, indexPathOf, USUAL_FOLDER } from "./format.js";
import { itemsIn, type Label, settingItems } from "./items.js";
import type { Process } from "./process.js";
import { openSteps } from "./process-problems.js";

const MOST_FILES = 20;

/** The uncommitted files are the ones that the work stopped in. */
async function filesInHand(workspace: Workspace): Promise<string> {
  const files: string[] = [];
  for (const path of workspace
    .uncommitted()
    .filter((each) => below(workspace.setting ?? USUAL_FOLDER, each) === undefined)) {
    if (files.length < MOST_FILES && !/[`\p{Cc}]/u.test(path) && (await exists(workspace.snapshot, path)))
      files.push(`\`${path}\``);
  }
  return files.join("、") || "无";
}

/** Marks the step in hand, or else the first open one, and brings the capsule up to date. */
async function pausing(workspace: Workspace, process: Process, next: string): Promise<Edit[]> {
  const { source, capsule, breakpoints, open } = process;
  const [point] = breakpoints;
  const step = point ?? open[0];
  if (!step)
    throw new Refusal(`${shown(source.path, 200)} has no open step to pause at`, "Add one, or move the task to Done.");
  const items = point?.items ?? new Map();
  const noted = itemsIn(capsule?.lines ?? [], ["当前阶段", "已完成产物"]);
  const values: [Label, string][] = [["下一步", next]];
  if (!items.get("当前产物")?.value) values.unshift(["当前产物", noted.get("已完成产物")?.value || "无"]);
  if (!items.get("涉及文件")?.value) values.push(["涉及文件", await filesInHand(workspace)]);
  const indent = source.text.slice(lineStart(source.text, step.line.start), step.line.start).replace(/[^\t>]/g, " ");
  const stage = `暂停于「${step.text}」，接着：${next}`;
  return [
    settingMark(step, "~"),
    ...settingItems(source, items, values, step.last, indent),
    ...(capsule ? settingItems(source, noted, [["当前阶段", stage]], capsule.lines.at(-1) ?? capsule.heading) : []),
  ];
}

async function close(
  workspace: Workspace,
  index: Index,
  entry: TaskEntry,
  status: "finished" | "cancelled",
): Promise<Answer> {
  const process = await processOf(workspace, entry);
  if (status === "finished" && process?.open.length) {
    const message = `${quoted(entry.name)} has ${openSteps(process)}`;
    throw new Refusal(
      message,
      `Mark each [v] done or [x] cancelled in ${shown(process.source.path, 200)}, or move the task to Cancelled.`,
    );
  }
  const { source, entries } = index;
  // Only a folder that is this task's alone.
  const from = process && indexPathOf(process.source.path) === source.path ? folderOf(process.source.path) : undefined;
  const isOwn =
    from !== undefined &&
    from !== folderOf(source.path) &&
    nameOf(from) !== ARCHIVE_NAME &&
    !entries.some((other) => other !== entry && below(from, other.process ?? "") !== undefined);
  const moved = isOwn
    ? { from, to: await freePath(workspace.snapshot, `${folderOf(source.path)}/${ARCHIVE_NAME}`, nameOf(from)) }
    : undefined;
  const uncommitted = status === "cancelled" ? workspace.uncommitted() : undefined;
  await workspace.write([edited(source, [{ start: entry.start, end: entry.end, text: "" }])], moved);

  const lines: Piece[][] = [[`${quoted(entry.name)} is ${status}, and its entry is removed.`]];
  if (moved) lines.push([`Its folder is now ${shown(moved.to, 200)}`]);
  if (uncommitted?.length)
    lines.push(["These changes were not committed, and are left as they are:"], ...rows(uncommitted));
  return { lines, data: { task: { id: entry.name, status }, archive: moved?.to, uncommitted } };
}

export async function move(workspace: Workspace, _: unknown, request: MoveRequest): Promise<Answer> {
  const status = entryStatusIn(request.status);
  if (!status)
    throw new CannotCheck(
      `unknown status ${quoted(request.status)}`,
      "Write active, paused, waiting, Done or Cancelled.",
    );
  const { index, entries } = await branchIndex(workspace);
  const entry = entryNamed(entries, request.target);
  const { source } = index as Index;
  if (status === "finished" || status === "cancelled") return close(workspace, index as Index, entry, status);

  const values: [Label, string][] = [["状态", entry.items.get("状态")?.isEnglish ? status : STATUS_WORDS[status]]];
  const process = status === "paused" ? await processOf(workspace, entry) : undefined;
  const next = oneLine(request.next ?? "") || process?.breakpoints[0]?.items.get("下一步")?.value;
  if (status === "paused" && !next)
    throw new Refusal("a paused task needs its next step", 'Add --next "what to do next".');
  if (next) values.push(["恢复提示", next]);
  await workspace.write([
    ...(process && next ? [edited(process.source, await pausing(workspace, process, next))] : []),
    edited(source, settingItems(source, entry.items, values, entry.heading)),
  ]);
  const lines = [[`${quoted(entry.name)} is ${status}.`], ...(next ? [[`Next step: ${shown(next, 300)}`]] : [])];
  return { lines, data: { task: { id: entry.name, status, next } } };
}
