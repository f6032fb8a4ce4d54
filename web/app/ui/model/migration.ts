/** What earlier releases stored, as today's values. */
import { CENTRED, checkersOf, MONEY, positionOf, SIDES, type Stakes } from "bgvision-kit";
import { shortTopic } from "./edits";
import { type Cube, ENTRY_FORMAT, type Entry, NOTHING_CARRIED, same, type Version } from "./entry";
import { type MatchInProgress, NO_MATCH } from "./match-in-progress";

type FirstEntry = Omit<Entry, "format" | "changed" | "carried" | "colours"> & { format: 1 };

export type StoredEntry = Entry | FirstEntry;

export interface FirstTable {
  stakes: Stakes;
  cube: Cube | null;
}

/** Format 1 confirmed a short side without its count. */
function withCounts(version: Version): Version {
  const settled = version.settled.map((topic) => {
    const side = SIDES.find((each) => topic === `short:${each}`);
    return side ? shortTopic(side, checkersOf(positionOf(version.game, side))) : topic;
  });
  return { ...version, settled };
}

/** Nothing for a damaged record or a later release's format. Either stays in storage untouched. */
export function entryFrom(stored: StoredEntry | undefined): Entry | undefined {
  if (!stored?.versions?.[stored.at]?.game) return undefined;
  if (stored.format !== 1) return stored.format === ENTRY_FORMAT ? stored : undefined;
  return {
    ...stored,
    format: ENTRY_FORMAT,
    changed: stored.time,
    // A drawn board is never doubted for checkers borne off, and format 1 raised no such doubt.
    seen: stored.seen && { ...stored.seen, drawn: true, borneOff: { light: 0, dark: 0 } },
    colours: stored.seen?.colours ?? null,
    carried: NOTHING_CARRIED,
    versions: stored.versions.map(withCounts),
  };
}

export const matchFrom = (table: FirstTable | undefined): MatchInProgress =>
  table
    ? { ...NO_MATCH, stakes: table.stakes, stated: !same(table.stakes, MONEY), cube: table.cube ?? CENTRED }
    : NO_MATCH;
