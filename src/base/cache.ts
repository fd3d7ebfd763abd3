import { join } from "node:path";
import { readCacheFile, writeCacheFile } from "./cache-file.js";
import type { Source } from "./source.js";
import { once } from "./values.js";

let folder: () => string | undefined = () => undefined;
let build = "";

/**
 * Lets this process keep parsed text for the next run of the same build. The library leaves it off, as it may serve many
 * repositories.
 */
export function cacheIn(findFolder: () => string | undefined, buildId: string): void {
  build = buildId;
  folder = once(findFolder);
}

const keyFor = (key: string) => Buffer.from(`${build}\0${key}\0`);

/** What `remember` last stored under this name, if it had this key. */
export function recall<Value>(name: string, key: string): Value | undefined {
  const place = folder();
  const content = place === undefined ? undefined : readCacheFile(join(place, name), keyFor(key));
  return content && JSON.parse(content.toString());
}

export function remember(name: string, key: string, value: () => unknown): void {
  const place = folder();
  if (place !== undefined) writeCacheFile(join(place, name), keyFor(key), Buffer.from(JSON.stringify(value())));
}

/** What `read` makes of a file, without calling it if the last reading that was worth keeping had the same content. */
export async function recallOrRead<Value>(
  name: string,
  source: Source,
  read: (source: Source) => Promise<Value>,
  isWorthKeeping = (_: Value) => true,
): Promise<Value> {
  const key = source.bytes.toString("latin1");
  const known = recall<Value>(name, key);
  if (known) return known;
  const value = await read(source);
  if (isWorthKeeping(value)) remember(name, key, () => value);
  return value;
}
