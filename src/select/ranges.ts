import { counted } from "../base/text.js";
import { CONFIG_FILE, type Config } from "../config/config.js";
import type { GitContext } from "../facts/context.js";
import { everHadConfig } from "../facts/exemptions.js";
import { ownConfig } from "../facts/version.js";
import { type CommitLink, independentCommits, listRange } from "../git/commits.js";
import { addNotes, type Report } from "../judge/report.js";
import { GitSnapshot } from "../snapshot/git.js";
import type { Snapshot } from "../snapshot/snapshot.js";
import type { CiEvent } from "./ci-event.js";
import { OneChange } from "./one-change.js";
import { type WalkOptions, walk } from "./walk.js";

/** The commits that `tip` reaches and `excluded` do not. */
export interface NamedRange {
  tip: string;
  excluded: string[];
  /** For a range that is proposed for a branch: that branch's tip. The range is then also judged as one change. */
  base?: string;
  /** The range in words. */
  name: string;
  /** Why it is this range. */
  note?: string;
  event?: CiEvent;
}

export interface RangeOptions extends Pick<WalkOptions, "onProgress"> {
  /** For a range that the tool picked itself: where its config came from. Commits from before set-up are then left alone. */
  pickedFor?: Snapshot;
  /** The range's commits, if they are listed already. */
  links?: CommitLink[];
}

/** The commits outside a range that it starts from: its merge bases with what it leaves out. */
export function startsOf({ repository }: GitContext, links: readonly CommitLink[]): string[] {
  const inside = new Set(links.map(({ id }) => id));
  const boundary = [...new Set(links.flatMap(({ parents }) => parents.filter((id) => !inside.has(id))))];
  return boundary.length > 1 ? independentCommits(repository, boundary) : boundary;
}

async function configAt(
  { config, isConfigGiven, repository }: GitContext,
  commit: string,
): Promise<Config | undefined> {
  return isConfigGiven ? config : (await ownConfig(GitSnapshot.of(repository.objects, commit)))?.config;
}

/** Judges a range into the report, and returns its commits. */
export async function checkRange(
  context: GitContext,
  range: NamedRange,
  report: Report,
  options: RangeOptions,
): Promise<CommitLink[]> {
  const { repository } = context;
  const { tip, excluded, base, name, note, event } = range;
  const { pickedFor, onProgress } = options;
  const links = options.links ?? listRange(repository, { tips: [tip], excluded });
  const before = report.commits;
  if (links.length > 0) {
    const baseConfig = base === undefined ? undefined : await configAt(context, base);
    // In a push, a merge can bring a ledger from a history that never had ours.
    const mayImport = pickedFor && excluded.length > 0 && links.some(({ parents }) => parents.length > 1);
    const oneChange = base !== undefined || mayImport ? new OneChange(context, baseConfig) : undefined;
    const fromSetUp =
      pickedFor &&
      (baseConfig !== undefined || (await pickedFor.list("")).has(CONFIG_FILE) || everHadConfig(repository, [tip]));
    const last = await walk(context, links, report, { fromSetUp, onProgress, event, oneChange });
    if (oneChange && last && (base !== undefined || oneChange.hasImport)) {
      const starts = startsOf(context, links);
      await oneChange.finish(last, starts.length > 0 || base === undefined ? starts : [base], range, report);
    }
  }

  const judged = report.commits - before;
  report.checked.push(`${counted(judged, "commit")} (${name})`);
  if (note) addNotes(report, [note]);
  if (judged < links.length)
    addNotes(report, [`not judged: ${counted(links.length - judged, "commit")} from before dtask-lint was set up`]);
  return links;
}
