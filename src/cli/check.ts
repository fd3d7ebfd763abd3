import { existsSync } from "node:fs";
import { CannotCheck } from "../base/errors.js";
import { MAX_MESSAGE_BYTES } from "../base/limits.js";
import { nearest } from "../base/nearest.js";
import { readStandardInput, stderr, stdout } from "../base/stdio.js";
import { quoted } from "../base/text.js";
import { VERSION } from "../base/version.js";
import { findRepository } from "../git/repository.js";
import { streamTo } from "../report/progress.js";
import { messageFrom, readMessageFile } from "../select/message-file.js";
import { runCheck, type Target } from "../select/run.js";
import { COMMANDS } from "./commands.js";
import { HELP } from "./help.js";
import { flag, readOptions, text } from "./options.js";
import { openReport } from "./report.js";

const OPTIONS = {
  staged: flag,
  last: flag,
  all: flag,
  from: text,
  to: text,
  edit: text,
  message: text,
  fix: flag,
  "dry-run": flag,
  strict: flag,
  quiet: flag,
  config: text,
  format: text,
  version: { type: "boolean", short: "v" },
} as const;

type Parsed = NonNullable<ReturnType<typeof readOptions<typeof OPTIONS>>>;

function checkUsage({ values, positionals }: Parsed): void {
  const modes = (["staged", "last", "all", "from", "edit", "message"] as const).filter(
    (name) => values[name] !== undefined,
  );
  // A message is judged against the index anyway.
  const chosen = modes
    .filter((name) => name !== "staged" || !(modes.includes("edit") || modes.includes("message")))
    .map((name) => `--${name}`);
  if (positionals.length > 0) chosen.push("a file");
  if (chosen.length > 1) throw new CannotCheck(`${chosen.join(" and ")} cannot be combined`, "Give one of them.");
  if (values.fix && modes.length > 0) throw new CannotCheck(`--fix works on the files on disk, not with ${chosen[0]}`);
  if (values["dry-run"] && !values.fix) throw new CannotCheck("--dry-run goes with --fix");
  if (values.to !== undefined && values.from === undefined && !values.all)
    throw new CannotCheck("--to goes with --from or --all");
  const [word] = positionals;
  if (word !== undefined && /^[a-z]+$/.test(word) && !existsSync(word)) {
    throw new CannotCheck(
      `${quoted(word)} is neither a command nor a file`,
      `Did you mean "${nearest(word, Object.keys(COMMANDS))}"? See --help.`,
    );
  }
}

async function targetOf({ values, positionals }: Parsed): Promise<Target> {
  const { edit, message, from, to } = values;
  if (edit !== undefined) {
    if (!existsSync(edit)) throw new CannotCheck(`--edit: ${quoted(edit)} does not exist`);
    return { kind: "staged", message: readMessageFile(findRepository(process.cwd()), edit).message };
  }
  if (message !== undefined) {
    return {
      kind: "staged",
      message: messageFrom(message === "-" ? await readStandardInput(MAX_MESSAGE_BYTES) : Buffer.from(message)),
    };
  }
  if (values.staged) return { kind: "staged" };
  if (values.last) return { kind: "last" };
  if (values.all || from !== undefined) return { kind: "range", from, to };
  return positionals.length > 0 ? { kind: "files", files: positionals } : { kind: "everything" };
}

export async function run(args: string[]): Promise<number> {
  const parsed = readOptions(args[0] === "help" ? ["--help"] : args, OPTIONS, HELP);
  if (parsed?.values.version) stdout.write(`${VERSION}\n`);
  if (!parsed || parsed.values.version) return 0;
  checkUsage(parsed);
  const { values, positionals } = parsed;
  const { format, reporter, close } = await openReport(values);

  if (values.fix) {
    const { fix } = await import("./fix.js");
    await fix(positionals, {
      configFile: values.config,
      dryRun: values["dry-run"] ?? false,
      stream: format === "text" ? stdout : stderr,
    });
  }
  const report = await runCheck(await targetOf(parsed), {
    cwd: process.cwd(),
    configFile: values.config,
    onProgress: streamTo(reporter),
  });
  return close(report);
}
