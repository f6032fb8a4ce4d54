/** Static evaluation: a finished game, the bear-off table or the net, behind a cache. */
import { bearoffOutcomes } from "./bearoff";
import { type Board, boardKey, moversRearmost, opponentsRearmost } from "./boards";
import { buildNet, finished, forward, type Net } from "./net";
import type { Tables } from "./tables";

const CACHE_ENTRIES = 2 ** 15;

/** A net, and what it has said. */
interface CachedNet {
  net: Net;
  keys: Float64Array;
  said: Float32Array;
}

export interface Evaluator {
  tables: Tables;
  main: CachedNet;
  pruning: CachedNet;
  bearoff: Uint16Array;
}

export function buildEvaluator(tables: Tables, weights: Float32Array, bearoff: Uint16Array): Evaluator {
  const [main, pruning] = [tables.nets.main, tables.nets.pruning].map(({ start, sizes }) => ({
    net: buildNet(weights.subarray(start), sizes),
    keys: new Float64Array(CACHE_ENTRIES),
    said: new Float32Array(6 * CACHE_ENTRIES),
  }));
  return { tables, main, pruning, bearoff };
}

function recall({ net, keys, said }: CachedNet, board: Board, outcomes: Float32Array): void {
  const key = boardKey(board);
  const entry = key & (CACHE_ENTRIES - 1);
  if (keys[entry] === key) {
    for (let outcome = 0; outcome < 6; outcome++) outcomes[outcome] = said[6 * entry + outcome];
  } else {
    forward(net, board, outcomes);
    for (let outcome = 0; outcome < 6; outcome++) said[6 * entry + outcome] = outcomes[outcome];
    keys[entry] = key;
  }
}

/** The six outcomes' chances for the player on roll. `rough` asks the small net, which only prunes. */
export function evaluate(evaluator: Evaluator, board: Board, outcomes: Float32Array, rough = false): void {
  const opponent = opponentsRearmost(board);
  if (opponent === 0) finished(board, outcomes);
  else if (opponent <= 6 && moversRearmost(board) <= 6) bearoffOutcomes(evaluator.bearoff, board, outcomes);
  else recall(rough ? evaluator.pruning : evaluator.main, board, outcomes);
}
