import { expect, test } from "vitest";
import { PROJECT } from "../support/hooks.js";
import { Repo } from "../support/repo.js";
import { ONLINE } from "./fresh-source.js";

// The dependencies that knip.json ignores are started by path, or listed in this folder's package.json.
test("knip finds no unused file, export or dependency", () => {
  const result = new Repo(PROJECT).run("knip", ["--config", "tests/outside/knip.json"], { env: ONLINE });
  expect(result).toMatchObject({ code: 0, stdout: "" });
});
