import { folderOf, nameOf } from "../../base/paths.js";
import { atTop } from "../../base/source.js";
import { shown } from "../../base/text.js";
import { TaskList } from "../../model/task-list.js";
import { exists, firstExisting, readFile } from "../../snapshot/snapshot.js";
import type { Adapter, FormatInput } from "../adapter.js";
import { anotherTools } from "../files.js";
import { commands } from "./commands.js";
import { FEATURES, HARNESS_LIST, logPath, statePath } from "./format.js";
import { type FeatureList, readFeatures } from "./list.js";
import { locked } from "./rules.js";
import { stateProblems } from "./state.js";

const DATA_FILE = /\.(?:jsonc?|ya?ml|toml)$/i;
const MOST_CANDIDATES = 20;

const listPath = ({ snapshot, setting }: FormatInput) => firstExisting(snapshot, FEATURES.paths(setting));

/** The files of a change that a list may have moved to: those that have its name, or else a few likely ones. */
function destinations(gone: string, files: readonly string[]): string[] {
  const others = files.filter((path) => path !== gone && DATA_FILE.test(path));
  const namesakes = others.filter((path) => nameOf(path) === nameOf(gone));
  const likely = others.filter((path) => /feature/i.test(nameOf(path)));
  return namesakes.length > 0 ? namesakes : [...new Set([...likely, ...others])].slice(0, MOST_CANDIDATES);
}

export const adapter: Adapter<FeatureList> = {
  ...commands,

  async find(input) {
    const { setting, changed, files = [] } = input;
    const paths = FEATURES.paths(setting);
    if (changed?.every((path) => paths.map(logPath).includes(path))) return [];
    const path = await listPath(input);
    const gone = changed?.find((each) => paths.includes(each));
    return path ? [path] : gone ? destinations(gone, files) : [];
  },

  async read(input, path) {
    const { snapshot, setting, changed } = input;
    const isInPlace = path === (await listPath(input));
    if (!isInPlace && ((changed && FEATURES.paths(setting).includes(path)) || !DATA_FILE.test(path))) return [];
    const [list] = (await readFeatures(snapshot, path)) ?? [];
    if (!list) return [];
    // Any other file of a change is read only to see whether the list has moved there.
    if (changed && !isInPlace) return list.isWhole && !list.isUncertain ? [list] : [];
    const isUncertain = list.isUncertain && path !== setting && !path.endsWith(HARNESS_LIST);
    // The history decides whose a file is that does not parse.
    if (isUncertain && (list.document || !changed))
      return anotherTools(path, 'no entry with "passes", or with a "status" such as "done"');
    const state = list.isWhole ? await readFile(snapshot, statePath(path)) : undefined;
    const problems = state ? stateProblems(state, list.tasks) : [];
    if (problems.length === 0 && isUncertain === list.isUncertain) return [list];
    return [Object.assign(new TaskList(list), list, { problems, isUncertain })];
  },

  *compare(before, after, { setting, config }) {
    if (!after || after.path === before.path || FEATURES.paths(setting).includes(after.path)) return;
    const line = `features: ${shown(JSON.stringify(after.path), 200)}`;
    const where = Object.keys(config.plans).length > 0 ? `${line} under plans:` : `plans: {${line}}`;
    // A report leaves out the remedy of all but a rule's first warning, so the message holds it.
    const message = `the list has moved. Write ${where} in dtask-lint.yaml to keep it checked`;
    const fix = "Until then, a commit may reword or drop its features unseen.";
    yield { rule: locked, message, fix, severity: "warning", ...atTop(after.path) };
  },

  hasTraces: ({ snapshot }) => exists(snapshot, folderOf(HARNESS_LIST)),
};
