/** A sound task. */
export function task(id, fields = {}) {
  return {
    id,
    title: `Task ${id}`,
    description: "What it is for",
    acceptance: ["Given a visitor When she opens the page Then it loads"],
    steps: ["Write it"],
    category: "ui",
    status: "InSpec",
    blocked_by: [],
    ...fields,
  };
}

export function ledgerText(tasks) {
  return `${JSON.stringify({ tasks }, null, 2)}\n`;
}

/** The least that finishes a task made by `task`. */
export function completed(id, body = "Evidence: L3 (npm test)") {
  return `[Task#${id}] Task ${id} - completed\n\n${body}`;
}

export function checkpoint(id) {
  return `[Task#${id}] Task ${id} - checkpoint`;
}
