import { expect, test } from "vitest";
import { encodingProblem, Source } from "../../src/base/source.js";

test.each([
  ["Latin-1", ["a\ncaf", [0xe9], " au lait"], 2, 4, "0xE9"],
  ["a replacement character of the file's own", ["\ufffd😀\n\ufffd", [0xff]], 2, 2, "0xFF"],
  ["a character that is cut short", ["\ufeff中", [0xef, 0xbf], "a"], 1, 2, "0xEF"],
  ["UTF-16", [Buffer.from("{}", "utf16le")], 1, 2, "0x00"],
])("points at the byte that is not UTF-8: %s", (_, parts, line, column, byte) => {
  const { message, place } = encodingProblem(new Source("a", Buffer.concat(parts.map((part) => Buffer.from(part)))));
  expect(message).toContain(byte);
  expect(place()).toMatchObject({ line, column });
});
