import { eastAsianWidth } from "get-east-asian-width";

/** The columns that printable text takes in a terminal. */
export function widthOf(text: string): number {
  let width = 0;
  for (const char of text) {
    const point = char.codePointAt(0) ?? 0;
    const isZeroWide =
      (point >= 0x300 && point <= 0x36f) ||
      (point >= 0x200b && point <= 0x200f) ||
      (point >= 0xfe00 && point <= 0xfe0f);
    if (!isZeroWide) width += eastAsianWidth(point);
  }
  return width;
}
