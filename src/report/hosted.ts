import { createHash } from "node:crypto";
import type { Finding } from "../base/finding.js";
import { shown } from "../base/text.js";
import { CONFIG_FILE } from "../config/config.js";
import { shortId } from "../git/commits.js";
import type { Report } from "../judge/report.js";

/** Hosts drop a finding that has no file, so one in a commit's message is pinned to the top of the ledger. */
export function fileLocation({ file, line = 1, column = 1 }: Finding, { list }: Report) {
  return file === undefined
    ? { file: list?.filePaths.at(-1) ?? CONFIG_FILE, line: 1, column: 1 }
    : { file, line, column };
}

/** The finding in words, for a page that does not group by commit. */
export function fullText({ commit, subject = "", message, fix }: Finding): string {
  return [commit && `Commit ${shortId(commit)} (${shown(subject)}):`, message, fix].filter(Boolean).join("\n");
}

/** Tells a finding from the others in every run, wherever its line moves. */
export function fingerprinter(): (finding: Finding) => string {
  const seen = new Map<string, number>();
  return ({ rule, file, task, commit, message }) => {
    const key = JSON.stringify([rule, file, task, commit, message.replace(/:\d+$/, "")]);
    seen.set(key, (seen.get(key) ?? 0) + 1);
    return createHash("sha256")
      .update(`${key} ${seen.get(key)}`)
      .digest("hex");
  };
}
