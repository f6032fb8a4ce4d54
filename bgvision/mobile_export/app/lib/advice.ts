/** Advice for a whole state. */
import { rankMoves } from "./engine";
import type { Kit } from "./kit";
import type { Move } from "./moves";
import { type GameState, moversPosition, type Position } from "./state";

export const DEFAULT_DEPTH = 2;

/** All figures are the mover's. Chances are win, gammon, backgammon, lose gammon and lose backgammon. */
export interface Play extends Move {
  notation: string;
  equity: number;
  /** Against the best play, with both at this play's depth. */
  loss: number;
  depth: number;
  chances: number[];
}

/** Normalised equities for the doubler. */
export interface CubeAction {
  verdict: "double/take" | "double/pass" | "too good" | "no double";
  noDouble: number;
  doubleTake: number;
  doublePass: number;
  chances: number[];
  depth: number;
}

export interface Advice {
  /** Every legal play, best first. */
  plays: Play[];
  cube: CubeAction | null;
  why: string | null;
}

/** Awaited now and then during a search; it may throw to abandon it. */
export type Pause = () => Promise<void>;

export async function advise(kit: Kit, state: GameState, _depth = DEFAULT_DEPTH, pause?: Pause): Promise<Advice> {
  await pause?.();
  const moves = state.dice ? await rankMoves(kit, moversPosition(state), state.dice) : [];
  return {
    plays: moves.map((move) => ({ ...move, depth: 1, loss: moves[0].equity - move.equity })),
    cube: null,
    why: null,
  };
}

export async function judgePlay(
  kit: Kit,
  state: GameState,
  result: Position,
  depth = DEFAULT_DEPTH,
  pause?: Pause,
): Promise<Play> {
  const play = (await advise(kit, state, depth, pause)).plays.find((each) => String(each.result) === String(result));
  if (!play) throw new Error("That play was not searched.");
  return play;
}
