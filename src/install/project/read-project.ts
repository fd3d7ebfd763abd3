import { contextFor, type GitContext } from "../../facts/context.js";
import { readVersion, type Version } from "../../facts/version.js";
import { newReport, type Report } from "../../judge/report.js";
import { checkDisk } from "../../select/disk.js";
import { worktreeSnapshot } from "../../snapshot/worktree.js";
import type { Setup } from "../setup.js";

/** The config and the ledgers as they are on disk now. */
export async function readProject(setup: Setup): Promise<{ context: GitContext; disk: Version }> {
  const snapshot = worktreeSnapshot(setup);
  const context = await contextFor(setup.repository, snapshot);
  return { context, disk: await readVersion(context, snapshot) };
}

/** What a bare `dtask-lint` would say of the task lists. */
export async function checkFiles(setup: Setup): Promise<{ report: Report; hasLists: boolean }> {
  const { context, disk } = await readProject(setup);
  const report = newReport();
  return { report, hasLists: await checkDisk(context, disk, report) };
}
