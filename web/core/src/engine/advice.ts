/** The command line's advice for a whole state. Each file here follows its namesake in `bgvision/engine`. */

import { legalMoves } from "../game/moves";
import { checkersOf, flipped, type GameState, moversPosition, type Position, whyImpossible } from "../game/state";
import type { EngineKit } from "../kit-files";
import { type CubeAction, cubeAction, type Play, rankPlays } from "./neural";
import { reasonLine } from "./reasons";
import type { Pause } from "./search";

export type { CubeAction, Pause, Play };

export const DEFAULT_DEPTH = 2;

export interface Advice {
  /** Every legal play, best first; none without a roll. */
  plays: Play[];
  /** Without a roll, if the player on roll may double. */
  cube: CubeAction | null;
  /** What the best play gains over the second. */
  why: string | null;
}

export interface Played extends Play {
  /** From 1. */
  rank: number;
  /** What the best play gains over this one. */
  why: string | null;
}

function refuseUnplayable(state: GameState): void {
  const problem = whyImpossible(state);
  if (problem) throw new Error(`That state is impossible, because ${problem}; correct it and ask again.`);
  if (!checkersOf(state.board) || !checkersOf(flipped(state.board)))
    throw new Error("The game is over, since one side has no checkers left; set up a position that is still in play.");
}

export async function advise(
  { evaluator }: EngineKit,
  state: GameState,
  depth = DEFAULT_DEPTH,
  pause?: Pause,
): Promise<Advice> {
  refuseUnplayable(state);
  if (!state.dice) return { plays: [], cube: await cubeAction(evaluator, state, depth, pause), why: null };
  const plays = await rankPlays(evaluator, state, depth, pause);
  const [best, second] = plays;
  const why = second ? reasonLine(state, best, second, evaluator.tables.noticeable) : null;
  return { plays, cube: null, why };
}

/** The play that leads to `result`, which is from the mover's side, searched as deeply as the best. */
export async function judgePlay(
  { evaluator }: EngineKit,
  state: GameState,
  result: Position,
  depth = DEFAULT_DEPTH,
  pause?: Pause,
): Promise<Played> {
  refuseUnplayable(state);
  const isPlayed = (move: { result: Position }) => String(move.result) === String(result);
  if (!state.dice || !legalMoves(moversPosition(state), state.dice).some(isPlayed))
    throw new Error("That play is not legal with this roll; check the roll, or choose another play.");
  const plays = await rankPlays(evaluator, state, depth, pause, result);
  const index = plays.findIndex(isPlayed);
  const why = index ? reasonLine(state, plays[0], plays[index], evaluator.tables.noticeable) : null;
  return { ...plays[index], rank: index + 1, why };
}
