import { parse as parseToml, stringify as toToml } from "smol-toml";
import { parse as parseYaml, stringify as toYaml } from "yaml";

const json = (value, indent) => JSON.stringify(value, null, indent);
const pairs = (task, sign) => Object.entries(task).map(([key, value]) => `${key}${sign}${inline(value, sign)}`);
const inline = (value, sign) =>
  value?.constructor === Object ? `{ ${pairs(value, sign).join(", ")} }` : JSON.stringify(value);
const orEmpty = (write, empty) => (tasks) => (tasks.length > 0 ? write(tasks) : empty);
const crlf = (text) => text.replaceAll("\n", "\r\n");

/** Ledgers as people write them: a name, a path, and the text for some tasks. */
export const STYLES = [
  ["JSON", "task.json", (tasks) => `${json({ project: "shop", tasks, version: 1 }, 2)}\n`],
  ["JSON with tabs, CRLF and a BOM", "task.json", (tasks) => `\ufeff${crlf(json({ tasks }, "\t"))}`],
  ["a bare JSON list", "task.json", (tasks) => `${json(tasks, 4)}\n`],
  ["minified JSON", "task.json", (tasks) => json({ tasks })],
  [
    "JSON with a line for each task",
    "task.json",
    orEmpty((tasks) => `{"tasks": [\n${tasks.map((task) => `  ${json(task)}`).join(",\n")}\n]}\n`, '{"tasks": []}\n'),
  ],
  [
    "YAML with comments",
    "task.yaml",
    (tasks) =>
      `# The plan\n${toYaml({ tasks, version: 1 })
        .replace(/^ {2}- id: (\d+)$/gm, "\n  # About $1\n$& # id of $1")
        .replace(/^version/m, "# The end\n$&")}`,
  ],
  ["YAML with CRLF and flush dashes", "task.yaml", (tasks) => crlf(toYaml({ tasks }, { indentSeq: false }))],
  ["a bare YAML list with a BOM and no last line break", "task.yaml", (tasks) => `\ufeff${toYaml(tasks).trimEnd()}`],
  [
    "YAML with a line for each task",
    "task.yaml",
    orEmpty((tasks) => `tasks:\n${tasks.map((task) => `  - ${inline(task, ": ")}\n`).join("")}`, "tasks:\n"),
  ],
  ["YAML in brackets", "task.yaml", (tasks) => `${json({ tasks }, 2)}\n`],
  [
    "TOML with comments",
    ".diwu/dtask.toml",
    (tasks) =>
      `# The plan\n${toToml({ version: 1, tasks, team: { name: "web" } }).replace(/^\[\[tasks\]\]\nid = (\d+)$/gm, "# About $1\n$& # id of $1")}`,
  ],
  ["TOML with CRLF", ".diwu/dtask.toml", (tasks) => crlf(toToml({ tasks }))],
  [
    "TOML with inline tables",
    ".diwu/dtask.toml",
    (tasks) => `tasks = [\n${tasks.map((task) => `  ${inline(task, " = ")}, # id of ${task.id}\n`).join("")}]\n`,
  ],
];

/** Reads a ledger or archive without our own code. */
export function tasksIn(path, text) {
  const parse = path.endsWith(".json") ? JSON.parse : path.endsWith(".yaml") ? parseYaml : parseToml;
  const value = JSON.parse(JSON.stringify(parse(text.replace("\ufeff", ""))));
  return Array.isArray(value) ? value : value?.tasks;
}
