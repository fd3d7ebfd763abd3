import { CannotCheck, Refusal } from "../base/errors.js";
import type { Finding } from "../base/finding.js";
import { shellWord, shown } from "../base/text.js";
import { sameData } from "../document/same-data.js";
import { updateFile } from "../edit/write.js";
import type { Context } from "../facts/context.js";
import { readVersion, type Version } from "../facts/version.js";
import { dataOf, type WholeFile } from "../formats/dtask/whole-file.js";
import { judgeEdit } from "../judge/edit.js";
import { findingsOf } from "../judge/judge.js";
import { overlay } from "../snapshot/overlay.js";
import { readDisk } from "./context.js";
import { type ParsedLedger, requireLedger } from "./parsed-ledger.js";

/** The version on disk now, if this worktree may write it. */
export async function writableState(context: Context, previous: Version): Promise<ParsedLedger> {
  const version = requireLedger(context, await readDisk(context, previous));
  const { untrackedIn = context.root, ledger } = version;
  if (untrackedIn === context.root) return version;
  throw new Refusal(
    `${shown(ledger.path)} is not tracked and belongs to the main checkout, so this worktree only reads it`,
    `Run the command there: add --cwd ${shown(shellWord(untrackedIn), 300)}`,
  );
}

export const fileAt = ({ ledger }: ParsedLedger, path: string) => ledger.files.find((file) => file.path === path);

/** The version as it would be with `text` in `file`, which must then hold `items` and be the same otherwise. */
export async function drafted(
  context: Context,
  version: ParsedLedger,
  file: WholeFile,
  text: string,
  items: readonly unknown[],
): Promise<ParsedLedger> {
  const after = await readVersion(context, overlay(version.snapshot, new Map([[file.path, text]])), version);
  const draft = { ...after, ledger: after.ledgers.find(({ path }) => path === version.ledger.path) } as ParsedLedger;
  if (draft.ledger && sameData(dataOf(fileAt(draft, file.path)), dataOf(file, items))) return draft;
  throw new Refusal(
    `${shown(file.path)} is written in a way that this edit would damage, so nothing was changed`,
    "Write out any YAML anchors and aliases, keep a TOML file's [[tasks]] together, or make the edit by hand.",
  );
}

/** Refuses a step that brings a new error. Returns the warnings that it brings. */
export async function judgeDraft(
  context: Context,
  before: Version,
  after: Version,
  action: string,
  files: string[] = [],
): Promise<Finding[]> {
  const findings = findingsOf(await judgeEdit(context, { before, after, files }, "command"));
  const errors = findings.filter(({ severity }) => severity === "error");
  if (errors.length > 0) throw new Refusal(`cannot ${action}; nothing was changed`, "", errors);
  return findings;
}

/** Writes the ledger of the version that `change` gives. It may run again on a newer file. Call it inside `whileLocked`. */
export async function editLedger<Result extends { after: ParsedLedger }>(
  context: Context,
  previous: ParsedLedger,
  change: (version: ParsedLedger) => Promise<Result>,
): Promise<Result> {
  let result: Result | undefined;
  await updateFile(context, previous.ledger.file.path, async () => {
    const version = await writableState(context, previous);
    if (version.ledger.file.path !== previous.ledger.file.path)
      throw new CannotCheck("the ledger has just been moved", "Run the command again.");
    result = await change(version);
    return result.after.ledger.file.document.source.bytes;
  });
  return result as Result;
}
