import { isRecord, sameData } from "../../base/values.js";
import { type Entry, joinEntries, type Parts, splitEntries, textIn } from "../../document/entries.js";
import { CONFLICT, mergeValue } from "../../model/merge.js";
import { unparsedIn } from "./unparsed.js";

/** A task or a member of a map, as one side has it. It is merged as text, so that it keeps its comments and spelling. */
export interface Side {
  entry: Entry;
  value: unknown;
}

/** A side is undefined if it does not have that task or member. */
export type Sides = Record<"base" | "ours" | "theirs", Side | undefined>;

/** The result with each conflict decided for us, and for them. Without conflicts they are the same. */
export interface Merged extends Omit<Sides, "base"> {
  /** The keys that both sides changed, differently. */
  conflictingKeys: string[];
}

/** Merges the members that need a way of their own, and gives undefined for the others. */
export type CustomMerge = (key: string, sides: Sides, parents: Sides) => Merged | undefined;

export const agreed = (side: Side | undefined): Merged => ({ ours: side, theirs: side, conflictingKeys: [] });

function isSame(a: Side | undefined, b: Side | undefined): boolean {
  if (!a || !b) return a === b;
  const isSameText = a.entry.text === b.entry.text || a.entry.text === textIn(a.entry.home, b.entry);
  return isSameText && a.entry.note === b.entry.note && sameData(a.value, b.value);
}

/** The result, if at most one side changed it or both did the same. */
export function mergeOneSided({ base, ours, theirs }: Sides): Merged | undefined {
  if (isSame(base, theirs) || isSame(ours, theirs)) return agreed(ours);
  return isSame(base, ours) ? agreed(theirs) : undefined;
}

function membersOf(side: Side | undefined): { parts?: Parts; members: Map<string, Side> } {
  const { entry, value } = side ?? {};
  if (!entry?.from || !isRecord(value)) return { members: new Map() };
  const parts = splitEntries(entry.home.document, entry.from.node, entry.from);
  const named = parts.entries.map((each): [string, Side] => {
    const key = each.from?.node.key?.name ?? "";
    return [key, { entry: each, value: value[key] }];
  });
  return { parts, members: new Map(named) };
}

/** Our text around the members, or theirs where only they changed its comments. */
function frameOf(sides: Sides, [base, ours, theirs]: (Parts | undefined)[]): Parts {
  const frame = ours as Parts;
  const comments = (text = "") => unparsedIn(text, frame.document.syntax).join("\n");
  for (const end of ["head", "tail"] as const) {
    const [before, text = ""] = [comments(base?.[end]), theirs?.[end]];
    if (sides.ours && sides.theirs && comments(frame[end]) === before && comments(text) !== before)
      frame[end] = textIn(sides.ours.entry.home, { home: sides.theirs.entry.home, text });
  }
  return frame;
}

/** Two maps, member by member. */
export function mergeMembers(sides: Sides, custom?: CustomMerge): { frame: Parts; members: [string, Merged][] } {
  const [base, ours, theirs] = [membersOf(sides.base), membersOf(sides.ours), membersOf(sides.theirs)];
  const members = [...new Set([...ours.members.keys(), ...theirs.members.keys()])].map((key): [string, Merged] => {
    const own = { base: base.members.get(key), ours: ours.members.get(key), theirs: theirs.members.get(key) };
    return [key, custom?.(key, own, sides) ?? mergeMember(key, own)];
  });
  return { frame: frameOf(sides, [base.parts, ours.parts, theirs.parts]), members };
}

export function mergeMaps(sides: Sides, custom?: CustomMerge): Merged {
  const { frame, members } = mergeMembers(sides, custom);
  const decidedFor = (winner: "ours" | "theirs"): Side => {
    const kept = members.flatMap(([key, merged]) => (merged[winner] ? { key, ...merged[winner] } : []));
    const text = joinEntries(
      frame,
      kept.map(({ entry }) => entry),
    );
    const value = Object.fromEntries(kept.map((member) => [member.key, member.value]));
    return { entry: { ...(sides.ours as Side).entry, text }, value };
  };
  const conflictingKeys = members.flatMap(([, merged]) => merged.conflictingKeys);
  return conflictingKeys.length === 0
    ? agreed(decidedFor("ours"))
    : { ours: decidedFor("ours"), theirs: decidedFor("theirs"), conflictingKeys };
}

function mergeMember(key: string, sides: Sides): Merged {
  const { base, ours, theirs } = sides;
  const oneSided = mergeOneSided(sides);
  if (oneSided) return oneSided;
  if (isRecord(ours?.value) && isRecord(theirs?.value)) return mergeMaps(sides);
  const value = mergeValue(base?.value, ours?.value, theirs?.value);
  if (value === CONFLICT) return { ours, theirs, conflictingKeys: [key] };
  // Where we only respelled it, any edit of theirs wins, also one that the rules would not count.
  return agreed(value === ours?.value && !(ours && sameData(base?.value, ours.value)) ? ours : theirs);
}
