import { isUtf8 } from "node:buffer";

const EXCERPT_BEFORE = 60;
const EXCERPT_AFTER = 60;

export interface Place {
  file?: string;
  line?: number;
  column?: number;
  /** The line around the place, cut in two at it. */
  excerpt?: [before: string, from: string];
}

export function placeInLine(text: string, line: number, offset: number, file?: string): Place {
  const start = Math.max(0, offset - EXCERPT_BEFORE);
  const end = offset + EXCERPT_AFTER;
  // Copied, as a slice would keep the whole file alive for as long as the finding.
  const copy = (from: number, to: number) => Buffer.from(text.slice(from, to)).toString();
  const before = (start > 0 ? "…" : "") + copy(start, offset);
  return { file, line, column: offset + 1, excerpt: [before, copy(offset, end) + (end < text.length ? "…" : "")] };
}

/** A file's content. Offsets count UTF-16 units of `text`, which keeps a byte order mark so that edits keep it too. */
export class Source {
  readonly path: string;
  readonly bytes: Buffer;
  #text: string | undefined;
  readonly #lineStarts = [0];

  constructor(path: string, content: Buffer | string) {
    this.path = path;
    this.bytes = typeof content === "string" ? Buffer.from(content) : content;
    // What the bytes would decode to: half a surrogate pair has no UTF-8.
    if (typeof content === "string") this.#text = content.toWellFormed();
  }

  get text(): string {
    this.#text ??= this.bytes.toString();
    return this.#text;
  }

  /** The text for a parser: a byte order mark becomes a line break, so that offsets stay right. */
  get parsable(): string {
    return this.text.startsWith("\ufeff") ? `\n${this.text.slice(1)}` : this.text;
  }

  /** UTF-16 can be valid UTF-8, but is full of zero bytes. */
  get isUtf8(): boolean {
    return isUtf8(this.bytes) && !this.bytes.includes(0);
  }

  /** Where the first byte that is not UTF-8 text stands in `text`, and its value. */
  get invalidByte(): { offset: number; value: number } | undefined {
    let [offset, byteOffset] = [0, 0];
    for (const { index } of this.text.matchAll(/[\0\ufffd]/g)) {
      byteOffset += Buffer.byteLength(this.text.slice(offset, index));
      offset = index;
      // A file may hold the replacement character itself.
      if (this.bytes.toString("hex", byteOffset, byteOffset + 3) !== "efbfbd")
        return { offset, value: this.bytes.readUInt8(byteOffset) };
    }
    return undefined;
  }

  placeAt(offset: number): Place {
    const index = this.#lineIndexAt(offset);
    const start = index === 0 && this.text.startsWith("\ufeff") ? 1 : (this.#lineStarts[index] ?? 0);
    const end = (this.#lineStarts[index + 1] ?? 0) - 1;
    const text = this.text.slice(start, this.text[end - 1] === "\r" ? end - 1 : end);
    return placeInLine(text, index + 1, Math.max(0, Math.min(offset - start, text.length)), this.path);
  }

  #lineIndexAt(offset: number): number {
    const { text } = this;
    const starts = this.#lineStarts;
    const target = Math.min(offset, text.length);
    for (let last = starts.at(-1) ?? 0; last <= target; starts.push(last)) {
      last = text.indexOf("\n", last) + 1 || text.length + 1;
    }
    let [low, high] = [0, starts.length - 1];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if ((starts[middle] ?? 0) <= target) low = middle;
      else high = middle;
    }
    return low;
  }
}

/** What to report for a file that is not UTF-8, in any format. */
export function encodingProblem(source: Source): { message: string; fix: string; offset: number; place: () => Place } {
  const { offset = 0, value = 0 } = source.invalidByte ?? {};
  const byte = `0x${value.toString(16).toUpperCase().padStart(2, "0")}`;
  const message = `the file is not UTF-8: it has the byte ${byte} here`;
  return { message, fix: "Save it with the UTF-8 encoding.", offset, place: () => source.placeAt(offset) };
}

export function atTop(file: string): { place: () => Place } {
  return { place: () => ({ file, line: 1, column: 1 }) };
}
