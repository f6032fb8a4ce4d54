/** The command line's advice for a whole state. Each file here follows its namesake in `bgvision/engine`. */

import { legalMoves } from "../game/moves";
import { checkersOf, flipped, type GameState, moversPosition, type Position, whyImpossible } from "../game/state";
import type { EngineKit } from "../kit-files";
import type { Evaluator } from "./evaluator";
import { type CubeAction, cubeAction, type Play, rankPlays, searchOf } from "./neural";
import { reasonLine } from "./reasons";
import { type RolloutSettings, rollOutCube, rollOutPlays } from "./rollout";
import type { Pause } from "./search";

export const DEFAULT_DEPTH = 2;

export interface Advice {
  /** Every legal play, best first; none without a roll. */
  plays: Play[];
  /** Without a roll, if the player on roll may double. */
  cube: CubeAction | null;
  /** What the best play gains over the second. */
  why: string | null;
  /** The play that was made, if one was given. It has the same figures in `plays`. */
  played?: Played | null;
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

const leadsTo = (result: Position) => (move: { result: Position }) => String(move.result) === String(result);

function adviceOf(evaluator: Evaluator, state: GameState, plays: Play[], result?: Position | null): Advice {
  const whyNot = (rank: number) => (rank && plays[rank] ? reasonLine(evaluator, state, plays[0], plays[rank]) : null);
  const rank = result ? plays.findIndex(leadsTo(result)) : -1;
  const played = rank < 0 ? null : { ...plays[rank], rank: rank + 1, why: whyNot(rank) };
  return { plays, cube: null, why: whyNot(1), played };
}

/** `played` is the position after a play that was made, from the mover's side. It is searched as deeply as the best. */
export async function advise(
  { evaluator }: EngineKit,
  state: GameState,
  depth = DEFAULT_DEPTH,
  pause?: Pause,
  played?: Position,
): Promise<Advice> {
  refuseUnplayable(state);
  if (played && !(state.dice && legalMoves(moversPosition(state), state.dice).some(leadsTo(played))))
    throw new Error("That play is not legal with this roll; check the roll, or choose another play.");
  if (!state.dice) return { ...adviceOf(evaluator, state, []), cube: await cubeAction(evaluator, state, depth, pause) };
  return adviceOf(evaluator, state, await rankPlays(evaluator, state, depth, pause, played), played);
}

/** Only the `played` of that advice. */
export const judgePlay = async (
  kit: EngineKit,
  state: GameState,
  result: Position,
  depth = DEFAULT_DEPTH,
  pause?: Pause,
): Promise<Played> => (await advise(kit, state, depth, pause, result)).played as Played;

/** The state's `advice` again and again, as its games are played. Leave the loop to stop. */
export async function* rollOut(
  { evaluator }: EngineKit,
  state: GameState,
  advice: Advice,
  settings: RolloutSettings,
  pause?: Pause,
): AsyncGenerator<Advice> {
  const [search, played] = [searchOf(evaluator, state, pause), settings.played ?? advice.played?.result];
  if (advice.cube)
    for await (const cube of rollOutCube(search, state, advice.cube, settings)) yield { ...advice, cube };
  else
    for await (const plays of rollOutPlays(search, advice.plays, { ...settings, played }))
      yield adviceOf(evaluator, state, plays, played);
}
