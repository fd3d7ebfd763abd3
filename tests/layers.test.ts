import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { expect, test } from "vitest";
import { RULES } from "../src/rules/registry.js";
import { PROJECT } from "./support/hooks.js";

// A folder may import those before it. Biome's noImportCycles covers the files inside one.
const LAYERS =
  "base document git snapshot config model message formats rules facts judge select report edit proof commands install hooks agent cli".split(
    " ",
  );

const SOURCE = join(PROJECT, "src");
const files = readdirSync(SOURCE, { recursive: true })
  .filter((path) => path.endsWith(".ts"))
  .map((path) => ({ path, text: readFileSync(join(SOURCE, path), "utf8") }));
const layerOf = (path) => (path.includes(sep) ? LAYERS.indexOf(path.split(sep)[0]) : LAYERS.length);

test("imports run one way", () => {
  const upward = files.flatMap(({ path, text }) =>
    [...text.matchAll(/(?:from |import\()"(\.[^"]+)"/g)]
      .filter(([, target]) => layerOf(path) < 0 || layerOf(join(dirname(path), target)) > layerOf(path))
      .map(([, target]) => `${path} imports ${target}`),
  );
  expect(upward).toEqual([]);
});

test("only git/ starts git, and never by its bare name", () => {
  expect(files.filter(({ text }) => /(?:spawn|execFile)(?:Sync)?\("git"/.test(text)).map(({ path }) => path)).toEqual(
    [],
  );
  const starters = files.filter(({ text }) => /\bgitProgram\(|from "simple-git"/.test(text));
  expect(new Set(starters.map(({ path }) => dirname(path)))).toEqual(new Set(["git"]));
});

test("every rule that the source defines is in the registry, once", () => {
  const defined = files.flatMap(({ text }) => [...text.matchAll(/\bid: "([a-z]+\/[a-z-]+)"/g)].map(([, id]) => id));
  expect(RULES.flatMap(({ id, aliasOf }) => (aliasOf ? [] : id)).sort()).toEqual(defined.sort());
});

test("document/ knows nothing of tasks", () => {
  const knowing = files.filter(({ path, text }) => dirname(path) === "document" && /task/i.test(text));
  expect(knowing.map(({ path }) => path)).toEqual([]);
});
