import type { Answer } from "../base/answer.js";
import { CannotCheck, Refusal } from "../base/errors.js";
import { quoted } from "../base/text.js";
import { reopenedEdges } from "../edit/cleared-edges.js";
import type { Context } from "../facts/context.js";
import { inputFor, type Version } from "../facts/version.js";
import type { Adapter, Format, Workspace } from "../formats/adapter.js";
import { missingEdges, withEdges } from "../formats/dtask/edges.js";
import { dtask } from "../formats/dtask/format.js";
import { listName, listNamed } from "../formats/list-names.js";
import { planFormats, readFormat, readLists } from "../formats/registry.js";
import { currentBranch } from "../git/branches.js";
import { uncommittedPaths } from "../git/diff.js";
import type { Task } from "../model/task.js";
import type { TaskList } from "../model/task-list.js";
import { boardOf } from "./board.js";
import { readDisk } from "./context.js";
import { type LedgerVersion, requireLedger, withText } from "./ledger-version.js";

/** What a command works on. */
export interface Selection {
  context: Context;
  version: Version;
  format: Format;
  adapter: Adapter;
  workspace: Workspace;
  /** The format's lists that are not archived. Of the ledgers, the nearest. */
  lists: TaskList[];
  /** The one that was named, or else the one with work to do. */
  list: TaskList | undefined;
  /** The task that was named in place of a list. */
  task?: Task;
}

export const isOnLedger = (selection: Selection): selection is Selection & { version: LedgerVersion } =>
  selection.format.isLedger === true;

interface Wanted {
  /** A format's name. */
  plan?: string;
  /** A list's name, or where there is one list, a task's. */
  name?: string;
}

function workspaceOf(context: Context, format: Format, version: Version): Workspace {
  const { repository } = context;
  return {
    ...inputFor(context, format, version),
    branch: () => repository && currentBranch(repository),
    uncommitted: () => (repository ? uncommittedPaths(repository) : []),
    write: async (rewrites, moved) => (await import("./edit-plan.js")).writePlan(context, rewrites, moved),
  };
}

/** A hand edit may have reopened a blocker that auto-clear removed. It blocks at once, and the next write puts it back. */
export async function selectLedger(context: Context, version: LedgerVersion): Promise<Selection> {
  const { ledger } = version;
  const restored = missingEdges(ledger, await reopenedEdges(context.repository, ledger));
  const text = restored.length > 0 && withEdges(ledger, { cleared: [], restored });
  const list = ((text && (await withText(context, version, ledger.file.path, text))) || version).ledger;
  const [adapter, workspace] = [await dtask.load(), workspaceOf(context, dtask, version)];
  return { context, version, format: dtask, adapter, workspace, lists: [list], list };
}

/** Spec Kit and Task Master name a list after its branch. Otherwise the first with work to do. */
function listToWorkOn({ branch }: Workspace, lists: TaskList[]): TaskList | undefined {
  if (lists.length < 2) return lists[0];
  const unfinished = lists.filter((list) => boardOf(list).open.some(({ isOptional }) => !isOptional));
  const name = unfinished.length > 1 ? branch()?.split("/").at(-1) : undefined;
  const ofBranch = unfinished.find((list) => listName(list) === name);
  return ofBranch ?? unfinished[0] ?? lists.find(({ isWhole }) => !isWhole) ?? lists[0];
}

function listOrTaskNamed(lists: TaskList[], name: string): Pick<Selection, "list" | "task"> {
  const list = lists.length === 1 ? lists[0] : undefined;
  const task = list?.byId.get(name) ?? list?.tasks.find(({ title }) => title === name);
  return task && list && listName(list) !== name ? { list, task } : { list: listNamed(lists, name) };
}

async function select(context: Context, version: Version, format: Format, all: TaskList[], name?: string) {
  const [adapter, workspace] = [await format.load(), workspaceOf(context, format, version)];
  const live = all.filter(({ tasks, path }) =>
    tasks.length === 0 ? !/\/archive\/[^/]+\/[^/]+$/.test(path) : tasks.some(({ archived }) => !archived),
  );
  const lists = (await adapter.current?.(workspace, live)) ?? live;
  const chosen = name === undefined ? { list: listToWorkOn(workspace, lists) } : listOrTaskNamed(lists, name);
  return { context, version, format, adapter, workspace, lists, ...chosen };
}

/** The first format besides the ledger that has a list here, or else one that has had. `skipped` gains the notes. */
export async function findPlan(
  context: Context,
  version: Version,
  name?: string,
  skipped: string[] = [],
): Promise<Selection | undefined> {
  let emptied: Format | undefined;
  for (const format of planFormats(context.config)) {
    const { lists, notes, isInUse } = await readFormat(format, inputFor(context, format, version));
    if (lists.length > 0) return select(context, version, format, lists, name);
    if (isInUse) emptied ??= format;
    skipped.push(...notes);
  }
  return emptied && select(context, version, emptied, [], name);
}

/** The lists of the format that is wanted; else the nearest ledger; else those of the first other format in use. */
export async function findLists(context: Context, { plan, name }: Wanted = {}): Promise<Selection> {
  const version = await readDisk(context);
  if (plan === undefined || plan === dtask.name) {
    const skipped: string[] = [];
    const other = plan || version.ledgers.length > 0 ? undefined : await findPlan(context, version, name, skipped);
    if (other) return other;
    if (skipped[0] !== undefined)
      throw new CannotCheck(
        `there is no ledger here, and ${skipped[0]}`,
        "Mend that file, or create a ledger: dtask-lint init",
      );
    const ledger = requireLedger(context, version);
    if (name === undefined) return selectLedger(context, ledger);
    throw new CannotCheck(
      `the ledger has no plan named ${quoted(name)}`,
      "Leave the name out, or add --plan <format>.",
    );
  }
  const format = planFormats(context.config).find((each) => each.name === plan);
  if (!format) throw new CannotCheck(`the config turns ${plan} off`, `Leave --plan out, or remove plans.${plan}.`);
  const { lists, notes } = await readLists(format, inputFor(context, format, version));
  if (lists.length === 0 && notes[0] !== undefined) throw new Refusal(notes[0]);
  return select(context, version, format, lists, name);
}

/** Runs `edit` under the lock, on the lists as they are by then. */
export async function editPlan(
  { context, format }: Selection,
  edit: (now: Selection) => Promise<Answer>,
  name?: string,
) {
  const { whileLocked } = await import("../edit/write.js");
  return whileLocked(context, async () => edit(await findLists(context, { plan: format.name, name })));
}

/** The commands do not guess at a list that cannot be read. */
export function requireReadable(list: TaskList | undefined): void {
  const problem = list?.isWhole === false && (list.syntaxErrors[0] ?? list.schemaErrors[0] ?? list.problems[0]);
  if (problem) throw Refusal.of(problem);
}

export function noList({ format }: Selection): string {
  return `There is no ${format.name} list to work on here.`;
}
