import { CLEAR_LINE, stderr } from "../base/stdio.js";
import type { Report } from "../judge/report.js";
import type { Reporter } from "./reporter.js";

const REDRAW_MS = 100;

/** A count of commits on the terminal's last line. It shows only once a walk has taken a moment. */
class Progress {
  #drawnAt = Date.now();
  #isShown = false;

  show(done: number, total: number): void {
    if (done === total) this.hide();
    else if (Date.now() - this.#drawnAt >= REDRAW_MS && stderr.isTTY) {
      stderr.write(`${CLEAR_LINE}checking commit ${done} of ${total}`);
      this.#drawnAt = Date.now();
      this.#isShown = true;
    }
  }

  hide(): void {
    if (this.#isShown) stderr.write(CLEAR_LINE);
    this.#isShown = false;
  }
}

/** What a walk calls after each commit: streams new findings, and keeps the count below them. */
export function streamTo(reporter: Reporter): (report: Report, done: number, total: number) => void {
  const progress = new Progress();
  let known = 0;
  return (report, done, total) => {
    if (report.findings.length > known && reporter.update) {
      progress.hide();
      reporter.update(report);
    }
    known = report.findings.length;
    progress.show(done, total);
  };
}
