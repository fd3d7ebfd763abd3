import { folderOf, nameOf, pathIn } from "../../snapshot/snapshot.js";
import { foldersIn } from "../files.js";
import type { PlanFormat } from "../format.js";
import { move, next, status } from "./commands.js";
import { isFeatureFolder, MAIN_NAME, PLAN_NAME } from "./paths.js";
import { readPlan, type SpecPlan } from "./plan.js";
import { untickedSteps } from "./unticked.js";
import { planPaths, specFolder } from "./workspace.js";

export const specFormat: PlanFormat<SpecPlan> = {
  all: planPaths,
  async touched(paths, now, earlier) {
    const homes = await Promise.all([now, ...earlier].map(specFolder));
    const folders = paths.filter((path) => PLAN_NAME.test(nameOf(path))).map(folderOf);
    return folders.filter((folder) => homes.includes(folderOf(folder))).map((folder) => `${folder}/${MAIN_NAME}`);
  },
  read: readPlan,
  compare: untickedSteps,
  async hasTraces(version) {
    return (await foldersIn(version.snapshot, pathIn(await specFolder(version), "archive"))).some(isFeatureFolder);
  },
  status,
  next,
  move,
};
