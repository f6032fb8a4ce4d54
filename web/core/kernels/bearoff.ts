/** The one-sided bear-off table. A row has the chances of needing exactly n rolls to bear off all, then one. */
import { count } from "./boards";

const MOST_ROLLS: i32 = 32;
const MOST_ROLLS_TO_FIRST: i32 = 8;
const CHOOSE: usize = memory.data(22 * 8 * 4, 4);
for (let n = 0; n < 22; n++)
  for (let k = 0, ways = 1; k < 7; ways = (ways * (n - k)) / ++k) store<i32>(CHOOSE + 4 * (8 * n + k), ways);

/** 16 times a side's row in the table, plus its number of checkers. */
export function home(board: usize, opponent: bool): i32 {
  let index = 0;
  let checkers = 0;
  for (let point = 1; point <= 6; point++) {
    checkers += max(0, opponent ? -count(board, 25 - point) : count(board, point));
    index += load<i32>(CHOOSE + 4 * (8 * (checkers + point - 1) + point));
  }
  return 16 * index + checkers;
}

/** The chance that a count of rolls drawn from `first`, plus `headStart`, is at most one drawn from `second`. */
function chanceNotLater(first: usize, second: usize, columns: i32, headStart: i32): f64 {
  let chance: f64 = 0;
  let done = 0;
  let allFirst = 0;
  let allSecond = 0;
  for (let rolls = 0; rolls < MOST_ROLLS; rolls++) allFirst += load<u16>(first + 2 * rolls);
  for (let rolls = 0; rolls < columns; rolls++) {
    if (rolls >= headStart) done += load<u16>(first + 2 * (rolls - headStart));
    chance += f64(done) * f64(load<u16>(second + 2 * rolls));
    allSecond += load<u16>(second + 2 * rolls);
  }
  return chance / (f64(allFirst) * f64(allSecond));
}

/** For a board on which both sides are home. `outcomes` must be clear. */
export function bearoffOutcomes(table: usize, board: usize, outcomes: usize): void {
  const ours = home(board, false);
  const theirs = home(board, true);
  const mover = table + 2 * (MOST_ROLLS + MOST_ROLLS_TO_FIRST) * (ours >> 4);
  const opponent = table + 2 * (MOST_ROLLS + MOST_ROLLS_TO_FIRST) * (theirs >> 4);
  const win = chanceNotLater(mover, opponent, MOST_ROLLS, 0);
  const gammon = (theirs & 15) === 15 ? chanceNotLater(mover, opponent + 2 * MOST_ROLLS, MOST_ROLLS_TO_FIRST, 0) : 0;
  const gammoned = (ours & 15) === 15 ? chanceNotLater(opponent, mover + 2 * MOST_ROLLS, MOST_ROLLS_TO_FIRST, 1) : 0;
  store<f32>(outcomes, f32(max(0, win - gammon)));
  store<f32>(outcomes, f32(gammon), 4);
  store<f32>(outcomes, f32(max(0, 1 - win - gammoned)), 12);
  store<f32>(outcomes, f32(gammoned), 16);
}
