/** The loop that takes most of a short bear-off's time. */
import { ROLLS, rollChance } from "./boards";

/**
 * For each of `width` float32 columns, a multiple of 4: the mean over the rolls of the highest row that a roll can be
 * played to. Roll r's rows are the int32 `plays[starts[r]]` up to the next start, and there must be at least one.
 */
export function meanOfBest(rows: usize, width: i32, plays: usize, starts: usize, mean: usize): void {
  for (let column = 0; column < 4 * width; column += 16) {
    let total = f32x4.splat(0);
    for (let roll = 0; roll < ROLLS; roll++) {
      const stop = load<i32>(starts + 4 * roll, 4);
      let best = f32x4.splat(-1e9);
      for (let play = load<i32>(starts + 4 * roll); play < stop; play++)
        best = f32x4.pmax(best, v128.load(rows + column + 4 * width * load<i32>(plays + 4 * play)));
      total = f32x4.add(total, f32x4.mul(best, f32x4.splat(f32(rollChance(roll)))));
    }
    v128.store(mean + column, total);
  }
}
