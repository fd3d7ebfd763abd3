// Small lists in the shape that each tool writes.

interface Sample {
  id?: string;
  title: string;
  done?: boolean;
  after?: string[];
}

const json = (value) => `${JSON.stringify(value, null, 2)}\n`;
const box = (done) => (done ? "[x]" : "[ ]");
const checklist = (path, line) => (tasks) => ({
  [path]: `# Tasks\n\n## 1. Build\n\n${tasks.map((task) => `- ${box(task.done)} ${line(task)}\n`).join("")}`,
});

export const TASK_MASTER = ".taskmaster/tasks/tasks.json";
export const CHANGE = "openspec/changes/add-login/tasks.md";

export function backlogFile({ id, title, done = false, after = [], status = undefined, more = "", criteria = [] }) {
  const boxes = criteria.map((text, index) => `- ${text.replace("] ", `] #${index + 1} `)}\n`).join("");
  return `---
id: TASK-${id}
title: ${title}
status: ${status ?? (done ? "Done" : "To Do")}
reporter: @ada
dependencies: [${after.join(", ")}]
${more}---

## Description

What it is for.

## Acceptance Criteria
<!-- AC:BEGIN -->
${boxes}<!-- AC:END -->
`;
}

export const backlogPath = ({ id, title }, shelf = "tasks") =>
  `backlog/${shelf}/task-${id} - ${title.replaceAll(" ", "-")}.md`;

const masterTask = ({ id, title, done = false, after = [], ...more }) => ({
  id: Number(id),
  title,
  description: "What it is for",
  status: done ? "done" : "pending",
  dependencies: after,
  ...more,
});

const story = ({ id, title, done = false, ...more }) => ({
  id,
  title,
  acceptanceCriteria: ["Tests pass"],
  priority: 1,
  passes: done,
  notes: "",
  ...more,
});

export const taskMasterFile = (tags) =>
  json(Object.fromEntries(Object.entries(tags).map(([tag, tasks]) => [tag, { tasks: tasks.map(masterTask) }])));
export const ralphFile = (tasks, branchName = "ralph/login") => json({ branchName, userStories: tasks.map(story) });

/** For each format: the id of its nth task, and its files for some tasks. */
export const TOOLS = {
  speckit: {
    id: (n) => `T00${n}`,
    files: checklist(
      "specs/001-login/tasks.md",
      ({ id, title, after }) => `${id} [P] [US1] ${title}${after ? ` (depends on ${after.join(", ")})` : ""}`,
    ),
  },
  openspec: { id: (n) => `1.${n}`, files: checklist(CHANGE, ({ id, title }) => `${id} ${title}`) },
  kiro: { id: String, files: checklist(".kiro/specs/login/tasks.md", ({ id, title }) => `${id}. ${title}`) },
  taskmaster: { id: String, files: (tasks) => ({ [TASK_MASTER]: taskMasterFile({ master: tasks }) }) },
  backlog: {
    id: String,
    files: (tasks) => Object.fromEntries(tasks.map((task) => [backlogPath(task), backlogFile(task)])),
  },
  ralph: { id: (n) => `US-00${n}`, files: (tasks) => ({ "prd.json": ralphFile(tasks) }) },
};

/** A format's files for these tasks, which are numbered from 1 unless they have an id. */
export function toolFiles(format, tasks: Sample[]) {
  const { id, files } = TOOLS[format];
  return files(tasks.map((task, index) => ({ ...task, id: id(task.id ?? index + 1), after: task.after?.map(id) })));
}
