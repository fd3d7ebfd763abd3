import { expect, test } from "vitest";
import { Repo, scratch } from "../support/repo.js";

const withHeap = (megabytes) => ({ env: { NODE_OPTIONS: `--max-old-space-size=${megabytes}` } });

test.each(
  [
    ["task.yaml", `[${"{},".repeat(1e6)}]`],
    ["dtask.toml", `tasks = [{ id = 1, status = "InSpec", note = [${"1,".repeat(1.5e6)}] }]`],
    ["task.json", `[{"status": "InSpec", "steps": [${"1,".repeat(1e6)}1]}]`, "more wrong values than"],
    ["task.json", `[${"{},".repeat(1e6)}{"status": "InSpec"}]`, "breaks the schema in more than"],
    ["prd.json", `{"branchName": "a", "userStories": [${"{},".repeat(1e6)}{"passes": false}]}`, "more tasks than"],
    ["feature_list.json", `[${"{},".repeat(1e6)}{"passes": false}]`, "more tasks than"],
    [".rune/changes/a/task.md", "- a\n".repeat(1e6)],
  ].map(([path, text, cause = "more values and lines than fit in Node's memory"]) => ({ path, text, cause })),
)("a few megabytes of short values in $path are refused, and do not fill a 1 GB heap", ({ path, text, cause }) => {
  const { code, stderr } = new Repo(scratch()).write(path, text).cli([path], withHeap(1024));
  expect(stderr).toContain(cause);
  expect(code).toBe(2);
});
