import { CannotCheck } from "../base/errors.js";
import { shellWord, shown } from "../base/text.js";
import { sameData } from "../document/same-data.js";
import { updateFile } from "../edit/write.js";
import { readState, type State } from "../facts/state.js";
import { dataOf, type WholeFile } from "../formats/dtask/whole-file.js";
import { judge } from "../judge/judge.js";
import type { Reported } from "../judge/report.js";
import { overlay } from "../snapshot/overlay.js";
import { readDisk, type Site } from "./context.js";
import { type ParsedLedger, requireLedger } from "./parsed-ledger.js";
import { Refusal } from "./refusal.js";

/** The state on disk now, if this worktree may write it. */
export async function writableState(site: Site, previous: State): Promise<ParsedLedger> {
  const state = requireLedger(site, await readDisk(site, previous));
  const { untrackedIn = site.root, ledger } = state;
  if (untrackedIn === site.root) return state;
  throw new Refusal(
    `${shown(ledger.path)} is not tracked and belongs to the main checkout, so this worktree only reads it`,
    `Run the command there: add --cwd ${shown(shellWord(untrackedIn), 300)}`,
  );
}

/** The state as it would be with `text` in `file`, which must then hold `items` and be the same otherwise. */
export async function drafted(
  site: Site,
  state: State,
  file: WholeFile,
  text: string,
  items: readonly unknown[],
): Promise<ParsedLedger> {
  const after = await readState(site, overlay(state.snapshot, new Map([[file.path, text]])), state);
  if (sameData(dataOf(after.read.get(file.path)), dataOf(file, items))) return after as ParsedLedger;
  throw new Refusal(
    `${shown(file.path)} is written in a way that this edit would damage, so nothing was changed`,
    "Write out any YAML anchors and aliases, keep a TOML file's [[tasks]] together, or make the edit by hand.",
  );
}

/** Refuses a step that brings a new error. Returns the warnings that it brings. */
export async function judgeDraft(site: Site, before: State, after: ParsedLedger, action: string): Promise<Reported[]> {
  // The commands keep to the state machine themselves, and also let an InSpec task be cancelled.
  const config = { ...site.config, rules: { ...site.config.rules, "change/skipped-step": "off" as const } };
  const { ofFiles, ofStep } = await judge({ ...site, config }, { after, parents: [before], files: [] });
  const findings = [...ofFiles, ...ofStep];
  const errors = findings.filter(({ severity }) => severity === "error");
  if (errors.length > 0) throw new Refusal(`cannot ${action}; nothing was changed`, "", errors);
  return findings;
}

/** Writes the ledger of the state that `change` gives. It may run again on a newer file. Call it inside `whileLocked`. */
export async function editLedger<Result extends { after: ParsedLedger }>(
  site: Site,
  previous: ParsedLedger,
  change: (state: ParsedLedger) => Promise<Result>,
): Promise<Result> {
  let result: Result | undefined;
  await updateFile(site, previous.ledger.file.path, async () => {
    const state = await writableState(site, previous);
    if (state.ledger.file.path !== previous.ledger.file.path)
      throw new CannotCheck("the ledger has just been moved", "Run the command again.");
    result = await change(state);
    return result.after.ledger.file.document.source.bytes;
  });
  return result as Result;
}
