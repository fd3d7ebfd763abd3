// A plan is parsed in sections, as its versions share most of them: within one check, and from one hook to the next.
import { recall, remember } from "../base/cache.js";
import { type Blocks, type LineTable, parseBlocks } from "./markdown-blocks.js";

/** By a section's text and the mark that follows it. */
type Sections = Map<string, Blocks>;

const SHORTEST_SECTION = 256;
const LONGEST_SECTION = 4096;
const ITEMS_IN_SECTION = 16;
const CUT = /\n(?:#{1,6} |([-*+]|\d{1,9}[.)]) (?=\[))/g;
const MOST_REMEMBERED = 16;
const SHORTEST_CACHED = 16 * 1024;
const CACHE_FILES = 8;

/** Of the last files read. */
const remembered = new Map<string, Sections>();
let cacheUses = 0;

/** A heading or a list item at the margin ends all before it, so the text on either side of it parses by itself. */
function cutAfter(text: string, from: number, least: number): { to: number; next: string } {
  CUT.lastIndex = from + least;
  for (let last = 0, cut = CUT.exec(text); cut; last = cut.index, cut = CUT.exec(text)) {
    const bullet = cut[1];
    // By the length of the item before, and not by position, so that an insertion moves no later cut.
    const isChosen = last > 0 && (cut.index - last) % ITEMS_IN_SECTION === 0;
    if (bullet === undefined || isChosen || cut.index >= from + LONGEST_SECTION)
      return { to: cut.index + 1, next: bullet ?? "#" };
  }
  return { to: text.length, next: "#" };
}

/** Plans share a few cache files, which bounds their size, and a run over many plans uses them for its first ones. */
function cacheFor(path: string, text: string): string | undefined {
  if (remembered.has(path) || text.length < SHORTEST_CACHED || cacheUses++ >= CACHE_FILES) return undefined;
  return `markdown-${Buffer.from(path).reduce((sum, byte) => sum + byte) % CACHE_FILES}`;
}

/** The lines of each section from `start` on, with the offset that they count from. Throws `PastLimit`. */
export function parseSections(text: string, path: string, start: number): { from: number; table: LineTable }[] {
  const cache = cacheFor(path, text);
  const known: Sections = remembered.get(path) ?? new Map(cache ? recall<[string, Blocks][]>(cache, "") : undefined);
  const sections: Sections = new Map();
  const tables: { from: number; table: LineTable }[] = [];
  let hasParsed = false;
  for (let [from, least] = [start, SHORTEST_SECTION]; from < text.length; ) {
    const { to, next } = cutAfter(text, from, least);
    const key = text.slice(from, to) + next;
    hasParsed ||= !known.has(key);
    const blocks = known.get(key) ?? parseBlocks(text.slice(from, to), path, next);
    sections.set(key, blocks);
    if (blocks.isClosed || to === text.length) {
      tables.push({ from, table: blocks.table });
      [from, least] = [to, SHORTEST_SECTION];
    } else {
      // That line stands in a fence or a paragraph. Doubling keeps the retries in proportion.
      least = (to - from) * 2;
    }
  }
  // With what was there, which is mostly the parent's, unless that has grown too much.
  const kept: Sections = known.size < sections.size * 2 ? new Map([...known, ...sections]) : sections;
  if (cache && hasParsed) remember(cache, "", () => [...kept]);
  if (!remembered.has(path) && remembered.size === MOST_REMEMBERED) remembered.clear();
  remembered.set(path, kept);
  return tables;
}
