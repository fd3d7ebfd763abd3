import type { Answer } from "../base/answer.js";
import { CannotCheck } from "../base/errors.js";
import { quoted } from "../base/text.js";
import type { Context } from "../facts/context.js";
import type { Ledger } from "../formats/dtask/ledger.js";
import { chooseNext, chooseParallel } from "./choose.js";
import { warningLines } from "./layout.js";
import { nextTask, parallelTasks } from "./next.js";
import type { ParsedLedger } from "./parsed-ledger.js";
import type { NextRequest, TaskSource } from "./source.js";
import { statusOf } from "./status.js";

async function next(context: Context, version: ParsedLedger, { name, parallel, start }: NextRequest): Promise<Answer> {
  if (name !== undefined)
    throw new CannotCheck(
      `the ledger has no plan named ${quoted(name)}`,
      "Leave the name out, or add --plan <format>.",
    );
  const describe = parallel ? parallelTasks : nextTask;
  if (!start) return describe(version.ledger, context.config);
  const choose = (ledger: Ledger) =>
    parallel ? chooseParallel(ledger) : [chooseNext(ledger, context.config).task ?? []].flat();
  const { setStatus } = await import("./set-status.js");
  const { before, warnings } = await setStatus(context, version, choose, "InProgress");
  const { lines, data } = describe(before.ledger, context.config, true);
  return { lines: [...lines, ...warningLines(warnings)], data };
}

export function ledgerSource(context: Context, version: ParsedLedger): TaskSource {
  return {
    status: async () => statusOf(version.ledger, context.config),
    next: (request) => next(context, version, request),
    add: async (request) => (await import("./add.js")).addTask(context, version, request),
    move: async (request) => (await import("./move.js")).moveTask(context, version, request),
  };
}
