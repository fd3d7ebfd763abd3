export interface Line {
  /** As written, without its line break. */
  text: string;
  /** With full-width punctuation as ASCII. It is as long as `text`, so offsets hold for both. */
  plain: string;
  /** From 1. */
  number: number;
}

const WIDE = /[\uff01-\uff5e\u3000\u00a0\ufeff【】]/g;
const WIDE_TO_ASCII = 0xfee0;
const OTHERS: Record<string, string> = { "【": "[", "】": "]", "\u3000": " ", "\u00a0": " ", "\ufeff": " " };

export function withAsciiMarks(text: string): string {
  return text.replace(WIDE, (char) => OTHERS[char] ?? String.fromCharCode(char.charCodeAt(0) - WIDE_TO_ASCII));
}

export function indentOf({ plain }: Line): number {
  return plain.length - plain.trimStart().length;
}

export function isBlank({ plain }: Line): boolean {
  return plain.trim() === "";
}

/**
 * Git may strip lines that start with `#`, so no verdict depends on one, unless it is a header such as "#12 Fix it".
 * `comment` starts the lines that git is known to strip.
 */
export function readLines(text: string, comment?: string): Line[] {
  const lines: Line[] = [];
  let hasHeader = false;
  for (const [index, raw] of text.split("\n").entries()) {
    if (raw.startsWith("#") && (hasHeader || !/^#\w/.test(raw))) continue;
    if (comment && raw.startsWith(comment)) continue;
    const line = raw.endsWith("\r") ? raw.slice(0, -1) : raw;
    lines.push({ text: line, plain: withAsciiMarks(line), number: index + 1 });
    hasHeader ||= line.trim() !== "";
  }
  return lines;
}
