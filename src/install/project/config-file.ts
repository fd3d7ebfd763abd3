import { existsSync } from "node:fs";
import { join } from "node:path";
import { isMap, isScalar, isSeq, parseDocument, stringify } from "yaml";
import { folderOf, nameOf, pathIn } from "../../base/paths.js";
import { listed } from "../../base/text.js";
import { CONFIG_FILE, type Config } from "../../config/config.js";
import { lineBreakOf } from "../../document/edit.js";
import { USUAL_PATHS } from "../../formats/dtask/find.js";
import { projectFolder } from "../../formats/dtask/ledger.js";
import { isIgnored } from "../../git/repository.js";
import { hasFile, namesIn } from "../files.js";
import { editFile, type Setup } from "../setup.js";
import { readProject } from "./read-project.js";
import { testCommandOf } from "./test-command.js";

/** What the user chose on the command line. */
export type Choices = Partial<Pick<Config, "untagged" | "preset">>;

const HEADING = '# Settings for dtask-lint. "dtask-lint explain" lists the rules.';
const COMMENTS = {
  untagged: `What happens to a commit of code that names no task:
  reject      it is refused (merges, reverts, chores and [Plan] commits still pass)
  allow       it passes
  commitlint  your own commitlint config judges it`,
  preset: "Under report, every finding is a warning. Under strict, more of them are errors.",
  ledger: "The files that hold the tasks.",
  workLog: "Cleared blockers are noted in this folder's newest .md file.",
  ignore: "The diwu-flow plugin writes these headers. What its commits do to the tasks is still checked.",
  verify: "Every finished task must pass this command.",
};
type Key = keyof typeof COMMENTS;
type Setting = [path: [Key, string?], value: string | readonly string[]];

/** Such as `[功能] Session 2027-01-02-110000 — closeout`. */
const DIWU_FLOW_HEADER = String.raw`^\[[^\]]+\] Session \d{4}-\d\d-\d\d`;

const comment = (text: string) => text.replace(/^(?=.)/gm, "# ");
const entry = (key: Key, value: unknown) => stringify({ [key]: value }, { lineWidth: 0 });

/** Sets a key, or adds to its list, and keeps the rest with its comments. */
function withSetting(text: string, [path, value]: Setting): string {
  const [key, inner] = path;
  const ownBreaks = (lines: string) => lines.replaceAll("\n", lineBreakOf(text));
  const document = parseDocument(text);
  const { contents } = document;
  const old = document.getIn(path, true);
  if (!document.has(key) && !(isMap(contents) && contents.flow)) {
    const lines = `${comment(COMMENTS[key])}\n${entry(key, inner ? { [inner]: value } : value)}`;
    return text.trimEnd() + ownBreaks(text.trim() ? `\n\n${lines}` : lines);
  }
  if (isScalar(old) && old.range && old.value !== null && typeof value === "string")
    return text.slice(0, old.range[0]) + stringify(value).trimEnd() + text.slice(old.range[1]);

  if (isSeq(old)) for (const item of [value].flat().slice(old.items.length)) old.add(item);
  else if (inner && !isMap(document.get(key))) document.set(key, document.createNode({ [inner]: value }));
  else document.setIn(path, document.createNode(value));
  return ownBreaks(document.toString({ lineWidth: 0 }));
}

/** Whether the plugin works on this ledger. Its settings are a sure sign, and its folder a likely one. */
function usesDiwuFlow(root: string, ledger: string, isNewConfig: boolean): boolean {
  const folder = folderOf(ledger);
  const names = namesIn(join(root, folder));
  if (names.some((name) => /^d(?:settings|task-state)\./.test(name))) return true;
  // We use that folder ourselves when another tool has taken task.json.
  const isOurChoice = !names.includes("recording") && hasFile(root, `${folder}/../task.json`);
  return isNewConfig && nameOf(folder) === ".diwu" && !isOurChoice;
}

/**
 * Adds the command that tests every ledger's project, if there is one.
 * Other formats have steps such as "write a failing test", so there the check is only suggested.
 */
function withVerify(setup: Setup, text: string, ledgers: readonly string[]): string {
  const folders = ledgers.length > 0 ? ledgers.map(projectFolder) : [""];
  const [command, ...others] = new Set(folders.map((folder) => testCommandOf(setup.root, folder)));
  if (command === undefined || others.length > 0) return text;
  if (ledgers.length === 0) {
    setup.advice.push(`To run "${command}" whenever a task is finished, switch on "verify:" in ${CONFIG_FILE}.`);
    return `${text}\n${comment(`${COMMENTS.verify}\n${entry("verify", command)}`)}`;
  }
  setup.advice.push(
    `"${command}" now runs when a commit finishes a task, and must pass: see "verify:" in ${CONFIG_FILE}.`,
  );
  return withSetting(text, [["verify"], command]);
}

/** Writes a config, or adds to the one that is there. `untagged` is what suits the project, for a new one. */
export async function ensureConfig(
  setup: Setup,
  ledgers: readonly string[],
  untagged: Config["untagged"],
  choices: Choices,
): Promise<Config> {
  const { root, repository, advice } = setup;
  const { config } = (await readProject(setup)).context;
  const isNew = !hasFile(root, CONFIG_FILE);
  const settings: Setting[] = isNew ? [[["untagged"], untagged]] : [];
  const workLog = pathIn(folderOf(ledgers[0] ?? ""), "recording");
  if (isNew && ledgers.length === 1 && existsSync(join(root, workLog, "/"))) settings.push([["workLog"], workLog]);
  if (choices.untagged) settings.push([["untagged"], choices.untagged]);
  if (choices.preset) settings.push([["preset"], choices.preset]);

  // Naming an ignored ledger keeps the message rules on where it is absent, as in CI.
  const isFoundUnnamed = (path: string) =>
    ledgers.length === 1 && USUAL_PATHS.includes(path) && !isIgnored(repository, path);
  if (config.ledger ? config.ledger.length < ledgers.length : !ledgers.every(isFoundUnnamed)) {
    settings.push([["ledger"], ledgers.length > 1 ? ledgers : ledgers.join()]);
    if (ledgers.length > 1) advice.push(`${CONFIG_FILE} now lists these ledgers: ${listed(ledgers)}`);
  }
  const { subjects } = config.ignore;
  if (ledgers.some((path) => usesDiwuFlow(root, path, isNew)) && !subjects.includes(DIWU_FLOW_HEADER)) {
    settings.push([["ignore", "subjects"], subjects.concat(DIWU_FLOW_HEADER)]);
    advice.push(`This repository uses the diwu-flow plugin, so ${CONFIG_FILE} lets its "Session" headers pass.`);
  }

  await editFile(setup, CONFIG_FILE, (text) =>
    isNew ? withVerify(setup, settings.reduce(withSetting, HEADING), ledgers) : settings.reduce(withSetting, text),
  );
  return (await readProject(setup)).context.config;
}
