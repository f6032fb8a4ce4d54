/** A match as it is stored and edited: the JSON of `bgvision.game.record`. Only Python knows what follows from it. */
import type { Dice, Home } from "bgvision-kit";

export type Player = 0 | 1;
/** From and to, in the mover's numbering: 25 is the bar and 0 is off. */
export type Hop = [number, number];

export interface Turn {
  readonly player: Player;
  readonly action: "play" | "double" | "take" | "pass" | "resign";
  readonly dice?: Dice;
  readonly steps?: readonly Hop[];
  /** The rules forbid the play, but it stood. */
  readonly illegal?: boolean;
  /** A take that is a beaver or a raccoon. */
  readonly redoubled?: boolean;
  /** Of a resignation: 1 for a single game, up to 3 for a backgammon. */
  readonly level?: number;
  /** An XGID, for a board that does not follow from the turn before. */
  readonly setup?: string;
  /** Why it may be recorded wrongly. */
  readonly doubt?: string;
  readonly comment?: string;
  readonly film?: Filmed;
}

/** What else a filmed turn may have been. `line` is the note that tells the decoder so. */
export interface Alternative extends Pick<Turn, "player" | "dice" | "steps"> {
  readonly line: string;
  readonly text: string;
}

/** Where a film shows a turn. */
export interface Filmed {
  readonly when: string;
  /** The note that would confirm it, which also tells it from any other turn. */
  readonly line: string;
  /** By their moments' numbers, and the clockwise turns that make them lie as the diagram does. */
  readonly stills: { readonly before: number; readonly dice?: number; readonly after: number };
  readonly quarterTurns: number;
  /** As it was decoded. */
  readonly doubted: boolean;
  readonly alternatives: readonly Alternative[];
}

export interface GameRecord {
  readonly entries: readonly Turn[];
  /** These three are there only where they do not follow from what went before. */
  readonly score?: readonly [number, number];
  readonly crawford?: boolean;
  readonly result?: readonly [Player | null, number];
  /** As it was decoded from a film. */
  readonly film?: { readonly number: number; readonly turns: number; readonly lightHome: Home };
}

export interface MatchRules {
  /** 0 for money. */
  readonly length: number;
  readonly crawford?: boolean;
  readonly jacoby?: boolean;
  readonly beavers?: boolean;
}

export interface MatchRecord {
  readonly format: "bgvision-match";
  readonly version: number;
  readonly players: readonly [string, string];
  readonly rules: MatchRules;
  /** The rules that the file left unsaid. */
  readonly assumed?: readonly string[];
  readonly tags?: readonly (readonly [string, string])[];
  readonly comments?: readonly string[];
  readonly games: readonly GameRecord[];
  /** The film that it was decoded from, with how many games, and under which corrections. */
  readonly film?: { readonly id: string; readonly games: number; readonly notes: readonly string[] };
}

/** Indices. A `turn` just past a game's last stands for the board as that game ends. */
export interface Cursor {
  readonly game: number;
  readonly turn: number;
}

export const NEW_MATCH: MatchRecord = {
  format: "bgvision-match",
  version: 1,
  players: ["Light", "Dark"],
  rules: { length: 7, crawford: true },
  games: [{ entries: [] }],
};

export const PLAYERS: readonly Player[] = [0, 1];
export const opponent = (player: Player): Player => (player ? 0 : 1);
export const tagOf = ({ tags }: MatchRecord, name: string): string => tags?.find(([key]) => key === name)?.[1] ?? "";
