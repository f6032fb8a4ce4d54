/** One ply: the best play of each roll, for the cubeless game and for each cube state, as the raw net sees it. */
import { argmax, range } from "../numbers";
import { type Board, boards, MAX_BOARDS, ROLLS, replies } from "./boards";
import { cubeEfficiency, cubelessEquity, decideAndTurn, EQUITIES, staticValue, type Value } from "./cube";
import { type Evaluator, evaluate } from "./evaluator";
import type { Stakes } from "./stakes";

/** The candidate plays of one roll. */
export interface Choice {
  /** The board after each, with the opponent on roll. */
  candidates: Board[];
  /** Each one's value for the mover. */
  values: Value[];
  /** For each column of a value, the candidate that is best. */
  best: number[];
}

const outcomes = range(MAX_BOARDS).map(() => new Float32Array(6));
const equities = new Float64Array(MAX_BOARDS);
const shortfalls = new Float64Array(MAX_BOARDS);

/** The value for `player`, who is on roll and does not double now, with no look-ahead. */
export function evaluateValue(evaluator: Evaluator, stakes: Stakes, player: number, board: Board): Value {
  evaluate(evaluator, board, outcomes[0]);
  return staticValue(outcomes[0], cubeEfficiency(evaluator.tables.cubeEfficiency, board), stakes, player);
}

/**
 * Copies of the small net's favourites among `boards`, from `start` to `stop`.
 * In a match the price of a gammon changes with the cube, so a play need only be near the best at one level.
 */
function shortlist(evaluator: Evaluator, stakes: Stakes, player: number, start: number, stop: number): Board[] {
  if (stop - start === 1) return [boards[start].slice()];
  const { width, margin, tie } = evaluator.tables.pruning;
  for (let row = start; row < stop; row++) {
    evaluate(evaluator, boards[row], outcomes[row], true);
    shortfalls[row] = Infinity;
  }
  for (let level = 0; level < stakes.aims[player].length; level++) {
    let lowest = Infinity;
    for (let row = start; row < stop; row++) {
      equities[row] = cubelessEquity(stakes, 1 - player, level, outcomes[row]);
      lowest = Math.min(lowest, equities[row]);
    }
    for (let row = start; row < stop; row++)
      shortfalls[row] = Math.min(shortfalls[row], equities[row] - lowest + level * tie);
  }
  const kept: Board[] = [];
  while (kept.length < width) {
    let best = start;
    for (let row = start; row < stop; row++) if (shortfalls[row] < shortfalls[best]) best = row;
    if (shortfalls[best] > margin) break;
    kept.push(boards[best].slice());
    shortfalls[best] = Infinity;
  }
  return kept;
}

function choose(evaluator: Evaluator, stakes: Stakes, player: number, board: Board, [high, low]: number[]): Choice {
  const candidates = shortlist(evaluator, stakes, player, ...replies(board, high, low));
  const values = candidates.map((after) =>
    decideAndTurn(stakes, 1 - player, evaluateValue(evaluator, stakes, 1 - player, after)),
  );
  const best = new Array(values[0].length).fill(
    argmax(values.map((value) => cubelessEquity(stakes, player, 0, value))),
  );
  // A cube state follows the cubeless best play unless another is better by more than a tie.
  for (let column = EQUITIES; column < best.length; column++)
    for (let candidate = 0; candidate < values.length; candidate++)
      if (values[candidate][column] > values[best[column]][column] + evaluator.tables.pruning.tie)
        best[column] = candidate;
  return { candidates, values, best };
}

/** Each roll's choice for `player`, who is on roll and does not double now. */
export const lookAhead = (evaluator: Evaluator, stakes: Stakes, player: number, board: Board): Choice[] =>
  ROLLS.map((roll) => choose(evaluator, stakes, player, board, roll));
