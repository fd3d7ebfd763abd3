import { stderr, stdout } from "../base/stdio.js";
import { unicodeEscape } from "../base/text.js";
import type { Report } from "../judge/report.js";
import { type Reporter, type ReportOptions, toResult } from "./reporter.js";
import { Terminal } from "./terminal.js";
import { TextReporter } from "./text.js";

export function printJson(value: unknown): void {
  // JSON leaves these raw, and a terminal or CI runner would act on them.
  const text = JSON.stringify(value, (_, part) => (typeof part === "bigint" ? String(part) : part), 2);
  stdout.write(`${text.replace(/[\x7f-\x9f\u2028-\u202e\u2066-\u2069]|#(?=#(?:vso)?\[)/g, unicodeEscape)}\n`);
}

/** Standard output holds the data alone, so what was checked goes to standard error. */
function asData(convert: (report: Report) => unknown, { quiet }: ReportOptions): Reporter {
  return {
    end(report) {
      printJson(convert(report));
      const out = new Terminal(stderr);
      for (const note of quiet ? [] : [...report.notes, `checked ${report.checked.join(", ")}`])
        out.line(["dim", `dtask-lint: ${note}`]);
    },
  };
}

export const REPORTERS: Record<string, (options: ReportOptions) => Promise<Reporter>> = {
  text: async (options) =>
    new (options.all ? (await import("./audit.js")).AuditReporter : TextReporter)(new Terminal(stdout), options),
  json: async (options) => asData(toResult, options),
  gitlab: async (options) => asData((await import("./gitlab.js")).toCodeQuality, options),
  sarif: async (options) => asData((await import("./sarif.js")).toSarif, options),
  async github(options) {
    const { annotations } = await import("./github.js");
    const text = new TextReporter(new Terminal(stdout), options);
    return {
      update: (report) => text.update(report),
      end(report) {
        stdout.write(annotations(report, options.quiet));
        text.end(report);
      },
    };
  },
};
