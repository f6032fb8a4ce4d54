/** Every play of every roll, with the small net's equity: a mild prior, for telling which play a film shows. */
import { OUTCOME_POINTS, ROLLS, weighed } from "./boards";
import type { Evaluator } from "./evaluator";

const COUNTS = 26;

/**
 * For rows of 26 counts and each of the 21 rolls: how many results there are, the results, and their cubeless money
 * equities, all from the mover's side. A roll that cannot be played gives the position itself.
 */
export function everyPlay(evaluator: Evaluator, positions: Int8Array) {
  const [sizes, results, equities]: number[][] = [[], [], []];
  for (let start = 0; start < positions.length; start += COUNTS)
    for (const roll of ROLLS.keys()) {
      const rows = evaluator.replies(positions.subarray(start, start + COUNTS), roll);
      sizes.push(rows.length);
      for (const row of rows) {
        const turned = evaluator.row(row);
        for (let point = COUNTS - 1; point >= 0; point--) results.push(0 - turned[point]);
        equities.push(-weighed(evaluator.roughChances(row), OUTCOME_POINTS));
      }
    }
  return { sizes: Int32Array.from(sizes), results: Int8Array.from(results), equities: Float32Array.from(equities) };
}
