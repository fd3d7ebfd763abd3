import { stripVTControlCharacters } from "node:util";
import { shown } from "../base/text.js";

const KEPT_BYTES = 64 * 1024;
const MOST_LINES = 40;
const LONGEST_LINE = 300;
// Node's own stack frames would push the failed assertion out of view.
const NODE_FRAME = /^\s+(?:at )?(?:async )?(?:(?:new )?[\w.<>[\] ]+ \()?node:[\w/]+:\d+:\d+\)?$/;

/** The end of a command's output, in bounded memory. */
export class OutputTail {
  #bytes = Buffer.alloc(0);

  add(chunk: Buffer): void {
    this.#bytes = Buffer.concat([this.#bytes, chunk]).subarray(-KEPT_BYTES);
  }

  /** Printable lines without colours. Of a line that was redrawn, as a progress bar is, the last state. */
  lines(): string[] {
    const lines = this.#bytes
      .toString()
      .split("\n")
      .map((line) => line.trimEnd().split("\r").at(-1) ?? "")
      .map((line) => stripVTControlCharacters(line.slice(0, 4 * LONGEST_LINE)).trimEnd())
      .filter((line) => line !== "" && !NODE_FRAME.test(line));
    // TAP, which node:test prints, does not repeat its failures at the end.
    const failure = lines.slice(0, -MOST_LINES).findIndex((line) => /^\s*not ok\b/.test(line));
    const early = failure < 0 ? [] : [...lines.slice(failure, failure + MOST_LINES / 2), "…"];
    return [...early, ...lines.slice(early.length - MOST_LINES)].map((line) => shown(line, LONGEST_LINE));
  }
}
