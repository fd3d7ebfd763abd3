import type { Answer, Piece } from "../../base/answer.js";
import { CannotCheck } from "../../base/errors.js";
import { listed, quoted, shown } from "../../base/text.js";
import { replaceScalar } from "../../document/edit.js";
import { statusNamed } from "../../model/status.js";
import { progress, refusalFor, rows } from "../answers.js";
import { type Desk, edited, noSuch, TurnedDown } from "../desk.js";
import { inNaturalOrder } from "../files.js";
import { isPlan } from "../format.js";
import { type Feature, labelOf, PRIORITIES } from "./feature.js";
import { findList } from "./find.js";
import type { FeatureList } from "./list.js";
import { listPaths } from "./paths.js";
import { cycle, unknown } from "./rules.js";

const CATEGORIES = ["core", "api", "ui", "security", "performance", "test"];

/** Faults among the dependencies hold up only the features that they touch. */
export const firstMalformed = ({ faults }: FeatureList) =>
  faults.find(({ rule }) => rule !== cycle && rule !== unknown);

export async function soundList(desk: Desk): Promise<FeatureList> {
  const list = await findList(desk);
  if (!list) throw new TurnedDown("there is no feature list", `Write ${listPaths(desk.setting).join(" or ")}.`);
  if (!isPlan(list)) throw new TurnedDown(list.note);
  const fault = firstMalformed(list);
  if (fault) throw refusalFor(fault);
  return list;
}

function waitsFor({ dependencies }: Feature, { byName }: FeatureList): string[] {
  return dependencies.map(({ name }) => name).filter((name) => byName.get(name)?.data.passes !== true);
}

function ranks({ data: { priority, category } }: Feature): [number, number] {
  const named = PRIORITIES.indexOf(String(priority).toUpperCase()) + 1 || Number.MAX_VALUE;
  const place = CATEGORIES.indexOf(String(category).toLowerCase());
  return [typeof priority === "number" ? priority : named, place < 0 ? CATEGORIES.length : place];
}

/** The open features in the order of work. Without ids, the file's own order stands. */
export function openFeatures(list: FeatureList): { ready: Feature[]; waiting: Feature[] } {
  const open = list.features.filter(({ data }) => !data.passes).map((feature) => ({ feature, rank: ranks(feature) }));
  const sorted = open
    .sort(
      (a, b) =>
        a.rank[0] - b.rank[0] || a.rank[1] - b.rank[1] || inNaturalOrder(a.feature.id ?? "", b.feature.id ?? ""),
    )
    .map(({ feature }) => feature);
  const isReady = (feature: Feature) => waitsFor(feature, list).length === 0;
  return { ready: sorted.filter(isReady), waiting: sorted.filter((feature) => !isReady(feature)) };
}

/** A feature without an id goes by its place in the list, from 1. */
export const idOf = ({ id, path }: Feature) => id ?? String(Number(path.at(-1)) + 1);
export const titleOf = (feature: Feature) => `${shown(idOf(feature))}  ${shown(String(feature.data.description), 200)}`;
export const dataOf = (feature: Feature) => ({ ...feature.data, id: feature.data.id ?? Number(idOf(feature)) });

export function waitingRows(waiting: Feature[], list: FeatureList): Piece[][] {
  return rows(waiting.map((feature) => `${titleOf(feature)}  (waits for ${listed(waitsFor(feature, list))})`));
}

export function totalsOf({ features }: FeatureList): { total: number; passing: number } {
  return { total: features.length, passing: features.filter(({ data }) => data.passes).length };
}

export async function status(desk: Desk): Promise<Answer> {
  const list = await soundList(desk);
  const { ready, waiting } = openFeatures(list);
  const { total, passing } = totalsOf(list);
  const lines: Piece[][] = [[["bold", `${shown(list.source.path)}  `], progress(passing, total, "features pass")]];
  if (ready.length > 0) lines.push([], [["bold", `Ready (${ready.length})`]], ...rows(ready.map(titleOf)));
  if (waiting.length > 0) lines.push([], [["bold", `Waiting (${waiting.length})`]], ...waitingRows(waiting, list));
  return {
    lines,
    data: { file: list.source.path, total, passing, ready: ready.map(dataOf), waiting: waiting.map(dataOf) },
  };
}

export async function move(desk: Desk, request: { target: string; status: string }): Promise<Answer> {
  if (statusNamed(request.status) !== "Done")
    throw new CannotCheck(
      `a feature moves only to Done, not to ${quoted(request.status)}`,
      'To reopen one, set its "passes" to false.',
    );
  const list = await soundList(desk);
  const feature = list.byName.get(request.target) ?? list.features.find((each) => idOf(each) === request.target);
  if (!feature || !list.document) throw noSuch("feature", request.target, list.features.map(idOf));
  const wasPassing = feature.data.passes;
  await desk.write([edited(list.source, replaceScalar(list.document, [...feature.path, "passes"], true))]);
  const { total, passing } = totalsOf(list);
  const now = wasPassing ? passing : passing + 1;
  return {
    lines: [[`${labelOf(feature)} ${wasPassing ? "already" : "now"} passes  `, progress(now, total, "features pass")]],
    data: { task: { ...dataOf(feature), passes: true }, total, passing: now },
  };
}
