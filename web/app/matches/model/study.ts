/** A player's record and drills, as `bgvision/portable/study.py` gives them. Times are seconds since 1970. */
import type { Cursor, Player } from "./record";
import type { Decision, Mark } from "./view";

/** An error, and where it was made. */
export interface Spot extends Cursor {
  /** The match's. */
  readonly id: string;
  readonly player: Player;
  readonly players: readonly string[];
  readonly xgid: string;
  readonly played: string;
  readonly best: string;
  readonly loss: number;
  readonly mark: Mark;
}

export interface Figure {
  readonly decisions: number;
  readonly loss: number;
  readonly pr: number | null;
  /** Of all the equity that the player lost. */
  readonly share: number;
  /** Indices into the record's. */
  readonly mistakes: readonly number[];
}

export type Part = "overall" | "checkers" | "cube";

export interface PlayedMatch {
  readonly id: string;
  readonly date: string | null;
  readonly opponent: string;
  readonly pr: Readonly<Record<Part, number | null>>;
  /** Over this match and those just before it. */
  readonly recent_pr: Readonly<Record<Part, number | null>>;
}

export interface PlayerRecord {
  readonly spellings: readonly string[];
  /** Each name in the library, with its number of matches. */
  readonly everyone: readonly (readonly [string, number])[];
  /** Oldest first. */
  readonly matches: readonly PlayedMatch[];
  readonly won: number;
  readonly lost: number;
  readonly money: number | null;
  readonly luck: number;
  readonly parts: Readonly<Record<Part, Figure>>;
  readonly positions: Readonly<Record<string, Figure>>;
  readonly cube_errors: Readonly<Record<string, Figure>>;
  readonly mistakes: readonly Spot[];
}

/** How far one drill has been learnt. */
export interface Card {
  readonly streak: number;
  readonly misses: number;
  readonly due: number;
}

export interface Drill {
  readonly id: string;
  readonly spot: Spot;
  readonly decision: Decision;
  /** Of a cube decision: what each choice costs. */
  readonly cubeLosses: Readonly<Record<string, number>> | null;
}

export interface DueDrills {
  readonly name: string;
  /** The most urgent of those that are due. */
  readonly drills: readonly Drill[];
  readonly due: number;
  readonly total: number;
  readonly next: number | null;
}
