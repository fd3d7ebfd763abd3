import { isRecord } from "../../base/values.js";
import { type Entry, joinEntries, type Parts, splitEntries, textIn } from "../../document/entries.js";
import { sameData } from "../../document/same-data.js";
import { CONFLICT, mergeValue } from "../../model/merge.js";
import { remarksIn } from "./remarks.js";

/** One version of a task or a member. It is merged as text, so that comments and spelling travel with it. */
export interface Version {
  entry: Entry;
  value: unknown;
}

/** A version is absent where the thing is. */
export type Versions = Record<"base" | "ours" | "theirs", Version | undefined>;

/** The result with each clash decided for one side, and for the other. Without clashes they are the same. */
export interface Merged extends Omit<Versions, "base"> {
  /** The keys that both sides changed, differently. */
  clashes: string[];
}

/** Merges a member in a way of its own, if it is one that needs it. */
export type Special = (key: string, versions: Versions, parents: Versions) => Merged | undefined;

export const agreed = (version: Version | undefined): Merged => ({ ours: version, theirs: version, clashes: [] });

function isSame(a: Version | undefined, b: Version | undefined): boolean {
  if (!a || !b) return a === b;
  const isSameText = a.entry.text === b.entry.text || a.entry.text === textIn(a.entry.home, b.entry);
  return isSameText && a.entry.note === b.entry.note && sameData(a.value, b.value);
}

/** The result where at most one side touched it. */
export function trivially({ base, ours, theirs }: Versions): Merged | undefined {
  if (isSame(base, theirs) || isSame(ours, theirs)) return agreed(ours);
  return isSame(base, ours) ? agreed(theirs) : undefined;
}

function membersOf(version: Version | undefined): { parts?: Parts; members: Map<string, Version> } {
  const { entry, value } = version ?? {};
  if (!entry?.from || !isRecord(value)) return { members: new Map() };
  const parts = splitEntries(entry.home.document, entry.from.node, entry.from);
  const named = parts.entries.map((each): [string, Version] => {
    const key = each.from?.node.key?.name ?? "";
    return [key, { entry: each, value: value[key] }];
  });
  return { parts, members: new Map(named) };
}

/** Our text around the members, or theirs where only they changed its comments. */
function frameOf(versions: Versions, [base, ours, theirs]: (Parts | undefined)[]): Parts {
  const frame = ours as Parts;
  const remarks = (text = "") => remarksIn(text, frame.document.syntax).join("\n");
  for (const end of ["head", "tail"] as const) {
    const [before, text = ""] = [remarks(base?.[end]), theirs?.[end]];
    if (versions.ours && versions.theirs && remarks(frame[end]) === before && remarks(text) !== before)
      frame[end] = textIn(versions.ours.entry.home, { home: versions.theirs.entry.home, text });
  }
  return frame;
}

/** Two maps, member by member. */
export function mergeMembers(versions: Versions, special?: Special): { frame: Parts; members: [string, Merged][] } {
  const [base, ours, theirs] = [membersOf(versions.base), membersOf(versions.ours), membersOf(versions.theirs)];
  const members = [...new Set([...ours.members.keys(), ...theirs.members.keys()])].map((key): [string, Merged] => {
    const own = { base: base.members.get(key), ours: ours.members.get(key), theirs: theirs.members.get(key) };
    return [key, special?.(key, own, versions) ?? mergeMember(key, own)];
  });
  return { frame: frameOf(versions, [base.parts, ours.parts, theirs.parts]), members };
}

export function mergeMaps(versions: Versions, special?: Special): Merged {
  const { frame, members } = mergeMembers(versions, special);
  const decidedFor = (side: "ours" | "theirs"): Version => {
    const kept = members.flatMap(([key, merged]) => (merged[side] ? { key, ...merged[side] } : []));
    const text = joinEntries(
      frame,
      kept.map(({ entry }) => entry),
    );
    const value = Object.fromEntries(kept.map((member) => [member.key, member.value]));
    return { entry: { ...(versions.ours as Version).entry, text }, value };
  };
  const clashes = members.flatMap(([, merged]) => merged.clashes);
  return clashes.length === 0
    ? agreed(decidedFor("ours"))
    : { ours: decidedFor("ours"), theirs: decidedFor("theirs"), clashes };
}

function mergeMember(key: string, versions: Versions): Merged {
  const { base, ours, theirs } = versions;
  const plain = trivially(versions);
  if (plain) return plain;
  if (isRecord(ours?.value) && isRecord(theirs?.value)) return mergeMaps(versions);
  const value = mergeValue(base?.value, ours?.value, theirs?.value);
  if (value === CONFLICT) return { ours, theirs, clashes: [key] };
  // Where we only respelled it, any edit of theirs wins, also one that the rules would not count.
  return agreed(value === ours?.value && !(ours && sameData(base?.value, ours.value)) ? ours : theirs);
}
