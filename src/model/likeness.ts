/** Past this many pairs, comparing each text with each takes too long. */
const MOST_COMPARED = 250_000;

// Chinese and Japanese have no spaces, so each of their characters is a word.
const wordsOf = (text: string) => new Set(text.toLowerCase().match(/[\u3040-\u9fff]|[^\s\u3000-\u9fff!-/:-@[-`{-~]+/g));

/** From 0 to 1: mostly, how much of the shorter text the other has too. */
function likeness(a: Set<string>, b: Set<string>): number {
  let shared = 0;
  for (const word of a) if (b.has(word)) shared++;
  return shared / (Math.min(a.size, b.size) * 0.75 + Math.max(a.size, b.size) * 0.25 || 1);
}

/** Each of `later` that is like one of `earlier`, with that one. The most alike are paired first. */
export function pairAlike<Item>(
  earlier: readonly Item[],
  later: readonly Item[],
  textOf: (item: Item) => string,
  bonus = (_before: Item, _after: Item) => 0,
): Map<Item, Item> {
  const pairs = new Map<Item, Item>();
  if (earlier.length * later.length > MOST_COMPARED || earlier.length === 0) return pairs;
  const candidates = later.map((after) => ({ after, words: wordsOf(textOf(after)) }));
  const scored = earlier.flatMap((before) => {
    const own = wordsOf(textOf(before));
    return candidates.flatMap(({ after, words }) => {
      const [shared, extra] = [likeness(own, words), bonus(before, after)];
      // The bonus lets a pair in, but does not outrank clearly closer words.
      return shared + extra >= 0.6 ? { before, after, score: shared + extra / 2 } : [];
    });
  });
  const left = new Set(earlier);
  for (const { before, after } of scored.sort((a, b) => b.score - a.score))
    if (!pairs.has(after) && left.delete(before)) pairs.set(after, before);
  return pairs;
}
