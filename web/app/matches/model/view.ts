/** A record as Python replays and grades it, in `bgvision/portable/views.py`. */
import type { Cursor, Hop, Player, Turn } from "./record";

/** A stored view of another format is made again. */
export const VIEW_FORMAT = 1;

export type Mark = "doubtful" | "bad" | "very bad";

/** A play with its steps, or one of the cube's three outcomes. */
export interface Choice {
  readonly name: string;
  readonly equity: number;
  readonly loss?: number;
  readonly steps?: readonly Hop[];
}

export interface Decision {
  readonly kind: "play" | "cube";
  readonly played: string;
  readonly best: string;
  readonly loss: number;
  readonly mark: Mark | null;
  /** Such as "2-ply". */
  readonly basis: string;
  /** Of a play: the best few and the one played, best first. */
  readonly choices: readonly Choice[];
}

export interface TurnView extends Turn {
  /** Before the turn. */
  readonly xgid: string;
  readonly notation?: string;
  /** Why it cannot follow from the turns before it. It is then not graded. */
  readonly misfit?: string;
  readonly whyIllegal?: string;
  readonly luck?: number;
  /** Player 0's afterwards: the chance of winning the match, or for money the expected lead in points. */
  readonly standing?: number;
  readonly decisions?: readonly Decision[];
}

export interface GameView {
  readonly turns: readonly TurnView[];
  /** As it starts. */
  readonly score: readonly [number, number];
  readonly crawford: boolean;
  /** The XGID after the last turn, and who is then to act. */
  readonly end: string;
  readonly next: Player | null;
  readonly winner: Player | null;
  readonly points: number;
}

export interface Rating {
  readonly pr: number | null;
  readonly decisions: number;
  readonly errors: Readonly<Record<Mark, number>>;
}

export interface Performance extends Rating {
  readonly name: string;
  readonly score: number;
  readonly checkers: Rating;
  readonly cube: Rating;
  readonly luck: number;
}

export interface MatchView {
  readonly players: readonly Performance[];
  readonly games: readonly GameView[];
  readonly notes: readonly string[];
  /** What `bgvision review --json` gives, as text, once the grades are final. */
  readonly report: string | null;
}

export interface Located extends Cursor {
  readonly view: TurnView;
}

export const turnsOf = ({ games }: MatchView): Located[] =>
  games.flatMap(({ turns }, game) => turns.map((view, turn) => ({ game, turn, view })));

export const worstOf = ({ decisions = [] }: TurnView): Decision | undefined =>
  decisions.filter(({ mark }) => mark).sort((a, b) => b.loss - a.loss)[0];

export const needsCorrection = ({ misfit, doubt }: TurnView): boolean => Boolean(misfit ?? doubt);

/** Every place that stepping stops at: each turn, and each game's end. */
export const stopsOf = ({ games }: MatchView): Cursor[] =>
  games.flatMap(({ turns }, game) => [...turns.keys(), turns.length].map((turn) => ({ game, turn })));

/** The nearest place that there is. */
export function within({ games }: MatchView, at: Partial<Cursor>): Cursor {
  const game = Math.min(at.game ?? 0, games.length - 1);
  return { game, turn: Math.min(at.turn ?? 0, games[game].turns.length) };
}

/** Negative when `a` comes first. */
export const order = (a: Cursor, b: Cursor): number => a.game - b.game || a.turn - b.turn;
