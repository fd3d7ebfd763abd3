import { expect, test } from "vitest";
import { isTestFile } from "../../src/proof/test-files.js";

test.each([
  "test/sum.js",
  "src/sum.test.ts",
  "src/__tests__/sum.js",
  "pkg/sum_test.go",
  "test_sum.py",
  "conftest.py",
  "src/test/java/Sum.java",
  "SumTests.cs",
  "spec/sum_spec.rb",
  "scripts/test.sh",
  "vitest.config.ts",
  ".diwu/checks/task_3_verify.sh",
])("%s is a test file", (path) => expect(isTestFile(path)).toBe(true));

test.each([
  "src/latest.js",
  "src/contest.py",
  "src/check.js",
  "src/features/cart.ts",
  "inspect/index.js",
  "package.json",
])("%s is not", (path) => expect(isTestFile(path)).toBe(false));
