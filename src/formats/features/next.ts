import type { Answer, Piece } from "../../base/answer.js";
import { CannotCheck } from "../../base/errors.js";
import { counted, numbered, shown } from "../../base/text.js";
import { rows } from "../answers.js";
import { type Desk, oneLine, withLines } from "../desk.js";
import { isPlan } from "../format.js";
import { dataOf, firstMalformed, idOf, openFeatures, soundList, titleOf, totalsOf, waitingRows } from "./commands.js";
import type { Feature } from "./feature.js";
import { findList } from "./find.js";
import { HARNESS_LIST, logPath, statePath } from "./paths.js";
import { settingCurrent } from "./state.js";

const MOST_FOR_SINGLE_MODE = 50;

function log(desk: Desk, list: string, ...fields: string[]): Promise<void> {
  const line = [new Date().toISOString(), ...fields.map((field) => oneLine(field).replaceAll("|", "\\|"))].join(" | ");
  return desk.write([{ path: logPath(list), change: (current) => withLines(current?.text ?? "", [line]) }]);
}

async function logFaults(desk: Desk): Promise<void> {
  const list = await findList(desk);
  if (!list) await log(desk, desk.setting ?? HARNESS_LIST, "ERROR", "FEATURE_LIST_NOT_FOUND");
  else if (isPlan(list) && firstMalformed(list))
    await log(desk, list.source.path, "ERROR", "JSON_SCHEMA_VALIDATION_FAILED");
}

async function recordStart(desk: Desk, list: string, feature: Feature): Promise<void> {
  const attempt = () => desk.write([settingCurrent(list, feature.name)]);
  try {
    await attempt().catch(attempt);
  } catch (error) {
    await log(desk, list, "ERROR", "GLOBAL_STATE_UPDATE_FAILED");
    const cause = error instanceof Error ? error.message : String(error);
    throw new CannotCheck(
      `${shown(statePath(list))} could not be updated: ${shown(cause, 300)}`,
      "Make it a file that can be written, and try again.",
    );
  }
  await log(desk, list, "FEATURE_SELECT", idOf(feature), String(feature.data.description));
}

function describe(feature: Feature): Piece[][] {
  const { priority, category, steps } = feature.data;
  const traits = [priority != null && `priority ${priority}`, category && `category ${category}`].filter(Boolean);
  const texts = (Array.isArray(steps) ? steps : []).map((step) =>
    typeof step === "string" ? step : JSON.stringify(step),
  );
  return [
    [["bold", titleOf(feature)]],
    ...rows([...(traits.length > 0 ? [traits.join(", ")] : []), ...numbered(texts)]),
  ];
}

export async function next(desk: Desk, { parallel, start }: { parallel: boolean; start: boolean }): Promise<Answer> {
  if (start) await logFaults(desk);
  const list = await soundList(desk);
  const { path } = list.source;
  const totals = totalsOf(list);
  const { ready, waiting } = openFeatures(list);
  const [feature] = ready;
  if (!feature && waiting.length > 0) {
    const lines: Piece[][] = [
      ["No feature is ready. Run dtask-lint to see which dependency to mend."],
      ...waitingRows(waiting, list),
    ];
    return { lines, data: { task: null, ...totals, waiting: waiting.map(dataOf) } };
  }
  if (!feature) {
    if (start) await log(desk, path, "INFO", "ALL_FEATURES_COMPLETED");
    return {
      lines: [[["green", `All features pass: ${totals.passing} of ${totals.total}.`]]],
      data: { task: null, ...totals },
    };
  }

  if (start) await recordStart(desk, path, feature);
  const mode = parallel || totals.total > MOST_FOR_SINGLE_MODE ? "parallel" : "single";
  const lines = [
    ...describe(feature),
    [`Mode: ${mode} (${totals.passing} of ${counted(totals.total, "feature")} done)`],
  ];
  if (parallel && ready.length > 1) lines.push(["Also ready:"], ...rows(ready.slice(1).map(titleOf)));
  if (start) lines.push([["dim", `Recorded in ${shown(statePath(path))} and ${shown(logPath(path))}`]]);
  return { lines, data: { task: dataOf(feature), mode, ...totals, tasks: parallel ? ready.map(dataOf) : undefined } };
}
