/** The one-sided bear-off table, laid out as the kit's manifest describes. */
import { range, sum } from "./numbers";
import { flipped, type Position } from "./position";

const [POSITIONS, TO_LAST, TO_FIRST] = [54264, 32, 8];

const choose = (n: number, k: number): number => range(k).reduce((product, i) => (product * (n - i)) / (i + 1), 1);

function rollsNeeded(table: Uint16Array, position: Position) {
  let [index, checkers] = [0, 0];
  for (let point = 1; point <= 6; point++) {
    checkers += Math.max(0, position[point]);
    index += choose(checkers + point - 1, point);
  }
  const row = range(TO_LAST + TO_FIRST).map((column) => table[column * POSITIONS + index]);
  return { toLast: row.slice(0, TO_LAST), toFirst: checkers === 15 ? row.slice(TO_LAST) : null };
}

function chanceNotLater(first: number[], second: number[] | null, headStart: number): number {
  if (!second) return 0;
  let [chance, done] = [0, 0];
  for (const [rolls, share] of second.entries()) {
    done += first[rolls - headStart] ?? 0;
    chance += done * share;
  }
  return chance / (sum(first) * sum(second));
}

/** The five cumulative probabilities for the player on roll, when both sides are home. */
export function bearoffChances(table: Uint16Array, position: Position): number[] {
  const [mover, opponent] = [rollsNeeded(table, position), rollsNeeded(table, flipped(position))];
  const [win, gammon] = [opponent.toLast, opponent.toFirst].map((needed) => chanceNotLater(mover.toLast, needed, 0));
  return [win, gammon, 0, chanceNotLater(opponent.toLast, mover.toFirst, 1), 0];
}
