import { counted } from "../base/text.js";
import { CONFIG_FILE } from "../config/config.js";
import type { GitContext } from "../facts/context.js";
import { everHadConfig } from "../facts/exemptions.js";
import { type CommitLink, listRange } from "../git/commits.js";
import { addNotes, type Report } from "../judge/report.js";
import type { Snapshot } from "../snapshot/snapshot.js";
import { type WalkOptions, walk } from "./walk.js";

/** The commits that `tip` reaches and `excluded` do not. */
export interface NamedRange {
  tip: string;
  excluded: string[];
  /** The range in words. */
  name: string;
  /** Why it is this range. */
  note?: string;
}

export interface RangeOptions extends Pick<WalkOptions, "onProgress"> {
  /** For a range that the tool picked itself: where its config came from. Commits from before set-up are then left alone. */
  pickedFor?: Snapshot;
  /** The range's commits, if they are listed already. */
  links?: CommitLink[];
}

/** Judges a range into the report, and returns its commits. */
export async function checkRange(
  context: GitContext,
  range: NamedRange,
  report: Report,
  options: RangeOptions,
): Promise<CommitLink[]> {
  const { repository } = context;
  const { pickedFor, onProgress } = options;
  const links = options.links ?? listRange(repository, { tips: [range.tip], excluded: range.excluded });
  const before = report.commits;
  if (links.length > 0) {
    const fromSetUp =
      pickedFor && ((await pickedFor.list("")).has(CONFIG_FILE) || everHadConfig(repository, [range.tip]));
    await walk(context, links, report, { fromSetUp, onProgress });
  }
  const judged = report.commits - before;
  report.checked.push(`${counted(judged, "commit")} (${range.name})`);
  if (range.note) addNotes(report, [range.note]);
  if (judged < links.length)
    addNotes(report, [`not judged: ${counted(links.length - judged, "commit")} from before dtask-lint was set up`]);
  return links;
}
