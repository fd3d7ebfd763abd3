import type { Answer, Piece } from "../../base/answer.js";
import { counted, quoted, shellWord, shown } from "../../base/text.js";
import { progress, refusalFor, rows } from "../answers.js";
import { type Desk, noSuch, TurnedDown } from "../desk.js";
import { isPlan } from "../format.js";
import { whereIs } from "../steps.js";
import { nameOfChange, openItems, type RuneChange, readChange, taskPaths } from "./change.js";
import { type RuneConfig, readConfig } from "./config.js";
import { changesFolder, configPath } from "./paths.js";

async function readRune(desk: Desk): Promise<{ config: RuneConfig | undefined; changes: RuneChange[] }> {
  const config = await readConfig(desk.snapshot, configPath(desk.setting));
  if (config && !isPlan(config)) throw new TurnedDown(config.note);
  if (config?.faults[0]) throw refusalFor(config.faults[0]);
  const changes: RuneChange[] = [];
  for (const path of await taskPaths(desk)) {
    const change = config?.tracked === false ? { path, items: [], faults: [] } : await readChange(desk, path);
    if (change) changes.push(change);
  }
  return { config, changes };
}

const promptLines = (prompt: string | undefined): Piece[][] =>
  prompt === undefined
    ? []
    : [
        ...prompt
          .trimEnd()
          .split(/\r?\n/)
          .map((line) => [line]),
        [],
      ];

export async function status(desk: Desk): Promise<Answer> {
  const { config, changes } = await readRune(desk);
  const tracked = config?.tracked ?? true;
  const summaries = changes.map((change) => {
    const total = change.items.length;
    const counts = tracked ? { done: total - openItems(change).length, total } : {};
    return { name: nameOfChange(change.path), ...counts, fault: change.faults[0]?.message };
  });
  const lines = summaries.map(({ name, done, total, fault }): Piece[] => {
    if (done === undefined || total === undefined) return [`  ${shown(name)}`];
    return [`  ${shown(name)}  `, fault ? ["red", fault] : progress(done, total, "items done")];
  });
  const title = `Rune: ${counted(changes.length, "change")}${tracked ? "" : ", tasks not tracked"}`;
  return { lines: [[["bold", title]], ...lines], data: { tracked, changes: summaries } };
}

function chooseChange(changes: RuneChange[], name: string | undefined): RuneChange | undefined {
  if (name === undefined) return changes.find((change) => openItems(change).length > 0) ?? changes[0];
  const named = changes.find(({ path }) => nameOfChange(path) === name);
  if (!named)
    throw noSuch(
      "change",
      name,
      changes.map(({ path }) => nameOfChange(path)),
    );
  return named;
}

export async function next(desk: Desk, { name }: { name?: string }): Promise<Answer> {
  const { config, changes } = await readRune(desk);
  if (config && config.build === undefined)
    throw new TurnedDown(
      `${shown(configPath(desk.setting))} has no build stage`,
      'Add "build:" with a "prompt:" under "stages:".',
    );
  const change = chooseChange(changes, name);
  if (config?.tracked === false)
    return {
      lines: promptLines(config.build).slice(0, -1),
      data: { task: null, tracked: false, prompt: config.build },
    };
  if (!change)
    throw new TurnedDown(
      "there is no change to build",
      `Plan one in ${shown(changesFolder(desk.setting))}/<name>/task.md.`,
    );
  if (change.faults[0]) throw refusalFor(change.faults[0]);

  const id = nameOfChange(change.path);
  const open = openItems(change);
  const texts = open.map(({ text }) => text);
  const common = { tracked: true, change: id, open: texts, total: change.items.length };
  const [first] = open;
  if (!first) {
    const lines: Piece[][] = [[["green", `All items of ${quoted(id)} are done: the change can be archived.`]], []];
    const prompt = config?.archive;
    return { lines: [...lines, ...promptLines(prompt)].slice(0, -1), data: { task: null, ...common, prompt } };
  }
  const other = name === undefined && changes.find((each) => each !== change && openItems(each).length > 0);
  const lines: Piece[][] = [
    ...promptLines(config?.build),
    [["bold", shown(id)], `: ${open.length} of ${counted(change.items.length, "item")} open`],
    ...rows(texts.map((text) => `[ ] ${text}`)),
    [["bold", "Start with: "], shown(first.text, 300)],
  ];
  if (other)
    lines.push([
      ["dim", `Other changes are open too: dtask-lint next ${shellWord(nameOfChange(other.path))} --plan rune`],
    ]);
  return { lines, data: { task: { id, title: first.text, ...whereIs(first) }, ...common, prompt: config?.build } };
}
