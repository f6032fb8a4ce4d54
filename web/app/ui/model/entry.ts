/** One position in the history: what was seen, and each version of it that the player has made. */
import { CENTRED, type Game, layoutOf, MONEY, type Position, type SideColours, START } from "bgvision-kit";
import type { Seen } from "../../worker/protocol";

export const ENTRY_FORMAT = 2;

export type FullGame = Required<Game>;
export type Cube = FullGame["cube"];
export type CubeChoice = "double" | "no double" | "take" | "pass" | "beaver";

/** Something that can be doubted or changed. Each has a sheet. */
export type Topic =
  `place:${number}` | `short:${string}` | "hidden" | "photo" | "dice" | "turn" | "direction" | "cube" | "stakes";

export interface Version {
  readonly game: FullGame;
  /** What the player has set or confirmed. */
  readonly settled: readonly Topic[];
  /** A play is known by the position that it makes. */
  readonly played: Position | CubeChoice | null;
  /** This would be the Crawford game but for its turned cube, and will be if that is centred. */
  readonly crawfordDue?: boolean;
}

export interface Entry {
  readonly format: typeof ENTRY_FORMAT;
  readonly id: string;
  /** When it was last opened, and last changed. */
  readonly time: number;
  readonly changed: number;
  /** Null for a position from an ID. */
  readonly seen: Seen | null;
  readonly thumbnail: ArrayBuffer | null;
  readonly colours: SideColours | null;
  /** From the match in progress: a turned cube that the photo does not confirm, and how far the stakes are known. */
  readonly carried: { cube: Cube | null; scoreInDoubt: boolean; stated: boolean };
  readonly versions: readonly Version[];
  /** The version shown; undo and redo move it. */
  readonly at: number;
  /** The last final advice, for the history's list, with the XGID that it was for. */
  readonly advised: { xgid: string; text: string } | null;
}

export const NOTHING_CARRIED: Entry["carried"] = { cube: null, scoreInDoubt: false, stated: false };

export const OPENING: FullGame = {
  layout: layoutOf(START, "bottom-right", "light"),
  lightHome: "bottom-right",
  onRoll: "light",
  dice: [3, 1],
  offer: null,
  cube: CENTRED,
  stakes: MONEY,
};

export const versionOf = (entry: Entry): Version => entry.versions[entry.at];
export const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

export function entryFor(game: FullGame, colours: SideColours | null = null): Entry {
  const time = Date.now();
  return {
    format: ENTRY_FORMAT,
    id: `${time}-${Math.random().toString(36).slice(2)}`,
    time,
    changed: time,
    seen: null,
    thumbnail: null,
    colours,
    carried: NOTHING_CARRIED,
    versions: [{ game, settled: [], played: null }],
    at: 0,
    advised: null,
  };
}

/** A change that changes nothing leaves nothing to undo. */
export function withVersion(entry: Entry, version: Version): Entry {
  if (same(version, versionOf(entry))) return entry;
  return { ...entry, versions: [...entry.versions.slice(0, entry.at + 1), version], at: entry.at + 1 };
}
