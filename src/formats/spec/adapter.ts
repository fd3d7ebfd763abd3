import { type Piece, rows } from "../../base/answer.js";
import { CannotCheck, Refusal } from "../../base/errors.js";
import { isAbsolute, segments } from "../../base/path-set.js";
import { counted, quoted, shellWord, shown } from "../../base/text.js";
import { isRecord } from "../../base/values.js";
import { ParseError } from "../../document/document.js";
import { parseDocument } from "../../document/parse.js";
import { statusNamed } from "../../model/status.js";
import { compareIds } from "../../model/task.js";
import { exists, folderOf, nameOf, pathIn } from "../../snapshot/snapshot.js";
import type { Adapter, FormatInput } from "../adapter.js";
import { cachedReader, foldersIn } from "../files.js";
import { listNamed } from "../list-names.js";
import { edited } from "../rewrites.js";
import { marked } from "../steps.js";
import { isFeatureFolder, MAIN_NAME, PLAN_NAME, WORKSPACE_FILE } from "./format.js";
import { filesOn, type SpecStep } from "./part.js";
import { isOpen, isTicked, labelOf, readPlan, type SpecPlan } from "./plan.js";
import { checkbox } from "./rules.js";

const MOST_NAMES = 64;
const NEWEST_IN_JSON = 3;

/** The folders that may be meant. An absolute path may be another machine's, so any tail of it can be ours. */
const readWorkspaces = cachedReader(async (source): Promise<string[]> => {
  const document = await parseDocument(source);
  const path = document instanceof ParseError || !isRecord(document.value) ? undefined : document.value.workspace_path;
  if (typeof path !== "string") return [];
  const names = segments(path).slice(-MOST_NAMES);
  return isAbsolute(path) ? names.map((_, index) => names.slice(index).join("/")) : [names.join("/")];
});

async function specFolder({ snapshot, setting }: FormatInput): Promise<string> {
  if (setting !== undefined) return setting;
  for (const workspace of (await readWorkspaces(snapshot, WORKSPACE_FILE)) ?? []) {
    const folder = `${workspace}/spec`;
    if (workspace && (await exists(snapshot, folder)) && (await foldersIn(snapshot, folder)).some(isFeatureFolder))
      return folder;
  }
  return "spec";
}

// Both 2026-05-17 and 20260517 are in use.
const withPlainDate = (name: string) => name.replace(/(\d{4})[-_.](\d\d)[-_.](\d\d)(?!\d)/, "$1$2$3");

/** The first open box. One with an unknown mark before it might be the real resume point. */
export function resumePoint({ steps, problems }: SpecPlan): SpecStep | undefined {
  const step = steps.find((each) => !isTicked(each));
  const problem = problems.find(({ rule }) => rule === checkbox);
  if (problem && !(step && isOpen(step))) throw Refusal.of(problem);
  return step;
}

/** A task without boxes counts as finished once the work has passed it. */
function summaryOf({ path, title, headings, steps }: SpecPlan) {
  const reached = headings.findIndex((each) => !each.steps.every(isTicked));
  const prose = steps.length === 0;
  const finished = headings.filter((each, index) =>
    each.steps.length > 0 ? each.steps.every(isTicked) : !prose && (reached < 0 || index < reached),
  );
  return { name: nameOf(folderOf(path)), file: path, title, finished: finished.length, total: headings.length, prose };
}

function dataOf({ task, text, kind, source, start }: SpecStep) {
  return {
    id: task.number ?? null,
    title: task.name,
    step: text,
    kind,
    file: source.path,
    line: source.placeAt(start).line,
  };
}

export const adapter: Adapter<SpecPlan> = {
  /** The newest first. */
  async find(input) {
    const home = await specFolder(input);
    const touched = input.changed?.filter((path) => PLAN_NAME.test(nameOf(path))).map(folderOf);
    const names =
      touched?.filter((folder) => folderOf(folder) === home).map(nameOf) ?? (await foldersIn(input.snapshot, home));
    return names
      .filter(isFeatureFolder)
      .sort((a, b) => compareIds(withPlainDate(b), withPlainDate(a)))
      .map((name) => pathIn(home, `${name}/${MAIN_NAME}`));
  },

  read: ({ snapshot }, path) => readPlan(snapshot, path),

  hasTraces: async (input) =>
    (await foldersIn(input.snapshot, pathIn(await specFolder(input), "archive"))).some(isFeatureFolder),

  status: async ({ lines, data }, { lists }) => ({
    lines,
    data: { ...data, plans: lists.slice(0, NEWEST_IN_JSON).map(summaryOf) },
  }),

  async next({ lines, data }, { list }) {
    const step = list && resumePoint(list);
    if (!step) return { lines, data: { ...data, ...(list && summaryOf(list)) } };
    const summary = summaryOf(list);
    const started = list.steps.some(isTicked);
    const files = [...new Set(list.headings.flatMap(({ fileLines }) => fileLines.flatMap(filesOn)))];
    const overview = started
      ? [[`${summary.finished} of ${counted(summary.total, "task")} finished`]]
      : [[`Not begun: ${counted(summary.total, "task")}, ${counted(files.length, "file")}`], ...rows(files)];
    const advice: Piece = [
      "dim",
      `When it is done: dtask-lint move ${shown(shellWord(folderOf(list.path)), 300)} Done --plan spec`,
    ];
    return {
      lines: [...lines, [], [`It is a ${step.kind} step of ${labelOf(step.task)}.`], ...overview, [advice]],
      data: { ...data, task: dataOf(step), ...summary, started, files },
    };
  },

  async move(workspace, lists, { target, status }) {
    if (statusNamed(status) !== "Done")
      throw new CannotCheck(`a step moves only to Done, not to ${quoted(status)}`, "Run: dtask-lint move <plan> Done");
    const plan = listNamed(lists, target);
    const step = resumePoint(plan);
    if (!step) throw new Refusal(`${shown(plan.path, 200)} has no open step`, "See dtask-lint next --plan spec.");
    await workspace.write([edited(step.source, [marked(step, "x")])]);
    const following = plan.steps.find((each) => each !== step && isOpen(each));
    return {
      lines: [
        [["green", "Ticked "], `${labelOf(step.task)}: ${shown(step.text, 200)}`],
        [following ? `Next: ${shown(following.text, 200)}` : "No step is open now."],
      ],
      data: { task: dataOf(step), next: following?.text ?? null },
    };
  },
};
