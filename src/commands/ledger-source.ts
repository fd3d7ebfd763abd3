import type { Answer } from "../base/answer.js";
import { CannotCheck } from "../base/errors.js";
import { quoted } from "../base/text.js";
import type { Ledger } from "../formats/dtask/ledger.js";
import { chooseNext, chooseParallel } from "./choose.js";
import type { Site } from "./context.js";
import { warningLines } from "./layout.js";
import { nextTask, parallelTasks } from "./next.js";
import type { ParsedLedger } from "./parsed-ledger.js";
import type { NextRequest, TaskSource } from "./source.js";
import { statusOf } from "./status.js";

async function next(site: Site, state: ParsedLedger, { name, parallel, start }: NextRequest): Promise<Answer> {
  if (name !== undefined)
    throw new CannotCheck(
      `the ledger has no plan named ${quoted(name)}`,
      "Leave the name out, or add --plan <format>.",
    );
  const describe = parallel ? parallelTasks : nextTask;
  if (!start) return describe(state.ledger, site.config);
  const choose = (ledger: Ledger) =>
    parallel ? chooseParallel(ledger) : [chooseNext(ledger, site.config).task ?? []].flat();
  const { setStatus } = await import("./set-status.js");
  const { before, warnings } = await setStatus(site, state, choose, "InProgress");
  const { lines, data } = describe(before.ledger, site.config, true);
  return { lines: [...lines, ...warningLines(warnings)], data };
}

export function ledgerSource(site: Site, state: ParsedLedger): TaskSource {
  return {
    status: async () => statusOf(state.ledger, site.config),
    next: (request) => next(site, state, request),
    add: async (request) => (await import("./add.js")).addTask(site, state, request),
    move: async (request) => (await import("./move.js")).moveTask(site, state, request),
  };
}
