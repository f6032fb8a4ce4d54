/** Cubeless money play at one ply, for a position alone. `advise` also takes the cube and the score into account. */
import { toBoard } from "./engine/boards";
import { chancesOf, EQUITY } from "./engine/neural";
import { Search } from "./engine/search";
import { stakesOf } from "./engine/stakes";
import type { EngineKit } from "./kit-files";
import { legalMoves, type Move, notation, routesOf } from "./moves";
import { BOTTOM, CENTRE, flipped, MONEY_RULES, type Position } from "./state";

export interface RankedMove extends Move {
  notation: string;
  routes: number[][];
  equity: number;
  /** Win, gammon, backgammon, lose gammon and lose backgammon. */
  chances: number[];
}

const MONEY_GAME = { ...MONEY_RULES, turn: BOTTOM, dice: null, offer: null, cube: 1, cubeOwner: CENTRE };

/** The likely best moves, best first; empty when the roll cannot be played. */
export async function rankMoves(
  { evaluator, settings }: EngineKit,
  position: Position,
  dice: readonly number[],
): Promise<RankedMove[]> {
  const state = { ...MONEY_GAME, board: position, bottomScore: 0, topScore: 0 };
  const search = new Search(evaluator, stakesOf(evaluator.tables.matchEquities, state, true));
  const ranked = async (moves: Move[], depth: number) => {
    const judged = moves.map(async (move) => {
      const value = await search.afterMove(toBoard(flipped(move.result)), depth);
      const words = { notation: notation(move), routes: routesOf(move) };
      return { ...move, ...words, equity: value[EQUITY], chances: chancesOf(value) };
    });
    return (await Promise.all(judged)).sort((a, b) => b.equity - a.equity);
  };
  const { mostCandidates, margin } = settings.engine;
  const rough = (await ranked(legalMoves(position, dice), 0)).slice(0, mostCandidates);
  const likely = rough.filter(({ equity }, rank) => rank < 3 || equity > rough[0].equity - margin);
  return ranked(likely, 1);
}
