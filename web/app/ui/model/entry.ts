/** One position in the history: what was seen, and each version of it that the player has made. */
import { CENTRED, type Game, HOMES, MONEY, type Position, type Stakes } from "bgvision-kit";
import type { Seen, Shot } from "../../worker/protocol";

export const ENTRY_FORMAT = 1;

export type FullGame = Required<Game>;
export type CubeChoice = "double" | "no double" | "take" | "pass";

/** Something that can be doubted or changed. Each has a sheet. */
export type Topic =
  | `place:${number}`
  | `short:${string}`
  | "unclear"
  | "hidden"
  | "photo"
  | "dice"
  | "turn"
  | "direction"
  | "cube"
  | "stakes";

export interface Version {
  readonly game: FullGame;
  /** What the player has set or confirmed. */
  readonly settled: readonly Topic[];
  /** A play is known by the position that it makes. */
  readonly played: Position | CubeChoice | null;
}

export interface Entry {
  readonly format: typeof ENTRY_FORMAT;
  readonly id: string;
  readonly time: number;
  /** Null for a position from an ID. */
  readonly seen: Seen | null;
  readonly thumbnail: ArrayBuffer | null;
  readonly versions: readonly Version[];
  /** The version shown; undo and redo move it. */
  readonly at: number;
  /** The last final advice, for the history's list, with the XGID that it was for. */
  readonly advised: { xgid: string; text: string } | null;
}

/** What stays from one photo to the next. The cube is one that the player turned by hand. */
export interface Table {
  readonly stakes: Stakes;
  readonly cube: FullGame["cube"] | null;
}

export const NEW_TABLE: Table = { stakes: MONEY, cube: null };

export const versionOf = (entry: Entry): Version => entry.versions[entry.at];
export const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

export function entryFor(game: FullGame): Entry {
  const time = Date.now();
  const id = `${time}-${Math.random().toString(36).slice(2)}`;
  const versions = [{ game, settled: [], played: null }];
  return { format: ENTRY_FORMAT, id, time, seen: null, thumbnail: null, versions, at: 0, advised: null };
}

export function entryForShot({ seen, thumbnail }: Shot, table: Table): Entry {
  const lightHome = HOMES.reduce((best, home) => (seen.homes[home] > seen.homes[best] ? home : best));
  const game = {
    layout: seen.layout,
    lightHome,
    onRoll: seen.turns[lightHome].onRoll,
    dice: seen.roll,
    offer: null,
    cube: table.stakes.crawford ? CENTRED : (table.cube ?? { value: seen.cube.value, owner: seen.cube.owner }),
    stakes: table.stakes,
  };
  return { ...entryFor(game), seen, thumbnail };
}

/** A change that changes nothing leaves nothing to undo. */
export function withVersion(entry: Entry, version: Version): Entry {
  if (same(version, versionOf(entry))) return entry;
  return { ...entry, versions: [...entry.versions.slice(0, entry.at + 1), version], at: entry.at + 1 };
}

/** The table follows whatever the player does to the stakes or the cube, undoing included. */
export function tableAfter(table: Table, before: Version, after: Version): Table {
  const byHand = ({ game, settled }: Version) => (settled.includes("cube") ? game.cube : null);
  const cube = byHand(after);
  return {
    stakes: same(before.game.stakes, after.game.stakes) ? table.stakes : after.game.stakes,
    cube: same(byHand(before), cube) ? table.cube : cube && cube.value > 1 ? cube : null,
  };
}
