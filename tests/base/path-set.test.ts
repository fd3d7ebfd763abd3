import fc from "fast-check";
import { expect, test } from "vitest";
import { GlobIndex, matchesGlob } from "../../src/base/glob.js";
import { PathSet } from "../../src/base/path-set.js";
import { holds } from "../support/property.js";

test.each([
  ["src/a.ts", "src/a.ts", true],
  ["./src/", "src/deep/a.ts", true],
  ["src", "srcs/a.ts", false],
  ["a.ts", "src/a.ts", false],
  ["src/*.ts", "src/a.ts", true],
  ["src/*.ts", "src/deep/a.ts", false],
  ["src/**/*.{ts,tsx}", "src/a.tsx", true],
  ["*.proto", "api/v1/user.proto", true],
  ["app/[id]/page.tsx", "app/[id]/page.tsx", true],
  ["/Users/x/repo/src/a.ts", "src/a.ts", true],
  ["D:\\my code\\repo\\src\\a.ts", "src/a.ts", true],
  ["/Users/x/repo/src/", "src/deep/a.ts", true],
  ["/Users/x/repo/src/*.ts", "lib/a.ts", false],
  ["/Users/x/repo/src/a.ts", "lib/a.ts", false],
  ["cafe\u0301.ts", "caf\u00e9.ts", true],
  [`${"*a".repeat(40)}b`, "a".repeat(250), false],
])("%s covers %s: %s", (pattern, path, covers) => {
  expect(PathSet.of([pattern]).covers(path)).toBe(covers);
});

test("the index finds the globs that trying each one finds", () => {
  const namesOf = (...pieces) => {
    const name = fc.array(fc.constantFrom("a", "b", ".ts", "long".repeat(9), ...pieces), {
      minLength: 1,
      maxLength: 3,
    });
    return fc.array(
      name.map((parts) => parts.join("")),
      { minLength: 1, maxLength: 2 },
    );
  };
  holds(
    fc.property(fc.array(namesOf("*", "*", "**", "?"), { maxLength: 60, size: "max" }), namesOf(), (globs, path) => {
      const index = new GlobIndex();
      for (const [at, glob] of globs.entries()) index.add(glob, at);
      const expected = [...globs.keys()].filter((at) => matchesGlob(globs[at], path));
      expect([...index.owners(path)].sort((a, b) => a - b)).toEqual(expected);
    }),
  );
});
