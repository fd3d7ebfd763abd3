import type { Answer } from "../../base/answer.js";
import { CannotCheck, Refusal } from "../../base/errors.js";
import { folderOf } from "../../base/paths.js";
import { oneLine, quoted, shown } from "../../base/text.js";
import { withLines } from "../../document/edit.js";
import { withoutMarkup } from "../../document/markdown.js";
import type { Snapshot } from "../../snapshot/snapshot.js";
import type { AddRequest, Workspace } from "../adapter.js";
import { branchIndex } from "./commands.js";
import { addingEntries } from "./entries.js";
import { ARCHIVE_NAME, PROCESS_NAME } from "./format.js";

const LONGEST_FOLDER = 48;

/** `folder/name`, with a number if that is taken. Some file systems ignore case. */
export async function freePath(snapshot: Snapshot, folder: string, name: string): Promise<string> {
  const taken = new Set([ARCHIVE_NAME, ...(await snapshot.list(folder)).keys()].map((each) => each.toLowerCase()));
  let free = name;
  for (let number = 2; taken.has(free.toLowerCase()); number++) free = `${name}-${number}`;
  return `${folder}/${free}`;
}

function folderFor(title: string): string {
  const words = title
    .normalize()
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["task"];
  return [...words.join("-")].slice(0, LONGEST_FOLDER).join("").replace(/-$/, "");
}

function processLines(title: string, summary: string, steps: string[]): string[] {
  const capsule = [
    `任务需求：${summary}`,
    "关键决策：无",
    "当前阶段：未开始",
    "已完成产物：无",
    "剩余工作：见步骤列表",
    "重要发现：无",
  ];
  return [
    ...[`# ${title}`, "", "## 恢复胶囊", "", ...capsule.map((item) => `- ${item}`), ""],
    ...["## 步骤列表", "", ...steps.map((step) => `- [ ] ${step}`), ""],
    ...["## 研究发现", "", "## 错误记录"],
  ];
}

export async function add(workspace: Workspace, request: AddRequest): Promise<Answer> {
  const title = oneLine(withoutMarkup(request.title ?? ""));
  if (title === "")
    throw new CannotCheck(
      "add needs a title",
      'For example: dtask-lint add --plan control --title "Move the database"',
    );
  const { path, entries } = await branchIndex(workspace);
  if (entries.some(({ name }) => name === title))
    throw new Refusal(`${shown(path, 200)} already has a task ${quoted(title)}`, "Choose another title.");

  const process = `${await freePath(workspace.snapshot, folderOf(path), folderFor(title))}/${PROCESS_NAME}`;
  const summary = oneLine(request.description ?? "") || title;
  const steps = request.steps.map(oneLine).filter(Boolean);
  const lines = processLines(title, summary, steps.length > 0 ? steps : [title]);
  await workspace.write([
    { path: process, change: (current) => withLines(current?.text ?? "", lines) },
    addingEntries(path, [{ name: title, status: "active", summary, process, hint: "先读过程文件的恢复胶囊" }]),
  ]);
  return {
    lines: [
      [["green", "Added "], `${quoted(title)} to ${shown(path, 200)}`],
      [`Its steps are in ${shown(process, 200)}`],
    ],
    data: { task: { id: title, status: "active", summary, process } },
  };
}
