/** The rolls, and the rows of numbers that the kernels give. */
import { range } from "../numbers";

/** A `Position`'s 26 counts. */
export type Board = ArrayLike<number>;
/** For one player: the six outcomes' cubeless chances, then an equity for each cube state. */
export type Value = Float64Array;
/** The column at which a value's equities start. The first is with the cube as it stands. */
export const EQUITIES = 6;
/** The six exclusive results for the player on roll: win a single game, gammon or backgammon, then lose each. */
export const OUTCOME_POINTS = [1, 2, 3, -1, -2, -3];

export const ROLLS = range(6).flatMap((high) => range(high + 1).map((low) => [high + 1, low + 1]));
export const ROLL_CHANCES = ROLLS.map(([high, low]) => (high === low ? 1 / 36 : 2 / 36));

export const rollOf = (first: number, second: number): number =>
  ROLLS.findIndex(([high, low]) => high === Math.max(first, second) && low === Math.min(first, second));

/** The cubeless equity of six chances. */
export const weighed = (chances: Value, aims: number[]): number =>
  chances[0] * aims[0] +
  chances[1] * aims[1] +
  chances[2] * aims[2] +
  (chances[3] * aims[3] + chances[4] * aims[4] + chances[5] * aims[5]);
