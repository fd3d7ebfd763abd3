import { join } from "node:path";
import { JSDOM } from "jsdom";
import { expect, onTestFinished, test, vi } from "vitest";
import { createRepo, scratch } from "../support/repo.js";
import { task } from "../support/tasks.js";

const TITLES = [
  'say "hi"] --> evil["x',
  "<script>alert(1)</script> &amp; #quot; #35;",
  "`**bold**` ``` [a](b) {c} |d|; end",
  "%%{init: {'theme': 'dark'}}%% %% comment",
  "direction TB",
  "style t1 fill:#f00; classDef x color:#fff;",
  "line\nclick t1 href\r\n---",
  "登录：（表单） 🎉 \\ $$x$$ fa:fa-user ﬂ°°60¶ß",
  "accTitle: x",
];

async function parsed(text) {
  const { window } = new JSDOM();
  vi.stubGlobal("window", window);
  vi.stubGlobal("document", window.document);
  onTestFinished(() => void vi.unstubAllGlobals());
  const { default: mermaid } = await import("mermaid");
  await mermaid.parse(text);
  const { db } = await mermaid.mermaidAPI.getDiagramFromText(text);
  // The parser holds character references in a form of its own until it draws.
  const labelOf = ({ text }) => text.replace(/ﬂ°°(\d+)¶ß/g, (_, point) => String.fromCodePoint(Number(point)));
  return { labels: [...db.getVertices().values()].map(labelOf), links: db.getEdges() };
}

test("hostile titles stay labels for Mermaid's own parser", async () => {
  const tasks = TITLES.map((title, index) => task(index + 1, { title, blocked_by: index > 0 ? [index] : [] }));
  const { labels, links } = await parsed(createRepo({ tasks }).cli(["graph", "--format", "mermaid"]).stdout);
  expect(labels).toEqual(tasks.map(({ id, title }) => `#${id} ${title.replace(/\s+/g, " ")}<br>InSpec`));
  expect(links.map(({ start, end }) => [start, end])).toEqual(tasks.slice(1).map(({ id }) => [`t${id - 1}`, `t${id}`]));
});

test("the step summary's graph of a large ledger stays within Mermaid's limits", async () => {
  const earlier = (id) => Array.from({ length: Math.min(id - 1, 20) }, (_, back) => id - back - 1);
  const dense = (id) => task(id, { title: "🎉<".repeat(50), blocked_by: earlier(id) });
  const repo = createRepo({ tasks: Array.from({ length: 300 }, (_, index) => dense(index + 1)) });
  const file = join(scratch(), "summary.md");
  repo.cli(["--format", "github"], { env: { GITHUB_STEP_SUMMARY: file } });
  const [, graph, rest] = repo.run("cat", [file]).stdout.split(/```(?:mermaid)?\n/);
  expect(graph.length).toBeLessThan(50_000);
  expect((await parsed(graph)).labels).toHaveLength(60);
  expect(rest).toContain("And 240 more");
});
