import { firstExisting } from "../../snapshot/snapshot.js";
import type { Adapter, Format } from "../adapter.js";
import { DTASK } from "./conventions.js";
import { hasLedgerName, isArchiveName, readLedger, USUAL_PATHS } from "./find.js";
import { Ledger } from "./ledger.js";

const adapter: Adapter = {
  async find({ snapshot, config }) {
    if (config.ledger) return [...config.ledger];
    const root = await snapshot.list("");
    return USUAL_PATHS.filter((path) => root.has(path.split("/", 1)[0] as string));
  },

  async read({ snapshot, config, previous }, path) {
    const similar = previous?.find((list) => list.path === path);
    const options = { isNamed: config.ledger !== undefined, previous: similar instanceof Ledger ? similar : undefined };
    const ledger = await readLedger(snapshot, path, options);
    return ledger instanceof Ledger ? [ledger] : (ledger ?? []);
  },
};

/** The method's own format. Every check needs it, so it is not loaded later. */
export const dtask: Format = {
  ...DTASK,
  owns: (path) => hasLedgerName(path) || isArchiveName(path),
  mayBeIn: async ({ snapshot, config }) => !!(await firstExisting(snapshot, config.ledger ?? USUAL_PATHS)),
  load: async () => adapter,
};
