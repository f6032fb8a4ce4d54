/** One ply: the best play of each roll, for the cubeless game and for each cube state, as the raw net sees it. */
import { boardAt, boardKey, copyBoard, MAX_BOARDS, ROLLS, replies, rollChance, WIDTH } from "./boards";
import {
  at,
  columns,
  cubeEfficiency,
  decideAndTurn,
  EQUITIES,
  MOST_COLUMNS,
  put,
  smaller,
  staticValue,
  VALUE_BYTES,
  weighed,
  widen,
} from "./cube";
import { evaluate } from "./evaluator";
import { aimLevels, aims, aimsKey, LEVEL } from "./stakes";

const MOST_CANDIDATES: i32 = 5;
const SHORTLIST_ENTRIES: i32 = 1 << 16;
const ROW_BITS: i32 = 12;
/** The small net's favourites of rolls that were met before: a key, and what `shortlist` said. */
const SHORTLISTS: usize = memory.data(16 * SHORTLIST_ENTRIES, 16);
const OUTCOMES: usize = memory.data(32, 16);
const CHANCES: usize = memory.data(LEVEL * MAX_BOARDS, 16);
const ROUGH_EQUITIES: usize = memory.data(8 * MAX_BOARDS, 8);
const SHORTFALLS: usize = memory.data(8 * MAX_BOARDS, 8);
const CANDIDATES: usize = memory.data(ROLLS * MOST_CANDIDATES * WIDTH, 16);
const VALUES: usize = memory.data(ROLLS * MOST_CANDIDATES * VALUE_BYTES, 16);
const BEST: usize = memory.data(ROLLS * MOST_COLUMNS);
/** The mover's value before the roll. */
export const MEAN: usize = memory.data(VALUE_BYTES, 16);

export let prunedWidth: i32 = 0;
let prunedMargin: f64 = 0;
let tie: f64 = 0;

export function setPruning(width: i32, margin: f64, leastGain: f64): void {
  prunedWidth = min(width, MOST_CANDIDATES);
  prunedMargin = margin;
  tie = leastGain;
}

/** The board after one of a roll's candidates, with the opponent on roll. */
export function candidateBoard(roll: i32, candidate: i32): usize {
  return CANDIDATES + WIDTH * (MOST_CANDIDATES * roll + candidate);
}

/** Its value for the mover. */
export function candidateValue(roll: i32, candidate: i32): usize {
  return VALUES + VALUE_BYTES * (MOST_CANDIDATES * roll + candidate);
}

/** The roll's candidate that is best for a column of a value. */
export function best(roll: i32, column: i32): i32 {
  return load<u8>(BEST + MOST_COLUMNS * roll + column);
}

/** The value for `player`, who is on roll and does not double now, with no look-ahead. */
export function evaluateValue(player: i32, board: usize, value: usize): void {
  evaluate(board, OUTCOMES, false);
  widen(OUTCOMES, value);
  staticValue(cubeEfficiency(board), player, value);
}

/** The small net's chances for the player on roll on one of BOARDS, as float64s. */
export function roughChances(row: i32): usize {
  evaluate(boardAt(row), OUTCOMES, true);
  widen(OUTCOMES, CHANCES + LEVEL * row);
  return CHANCES + LEVEL * row;
}

/**
 * The small net's favourites among the boards `start` to `stop`: their rows in ROW_BITS each, the best lowest.
 * In a match the price of a gammon changes with the cube, so a play need only be near the best at one level.
 */
function shortlist(player: i32, start: i32, stop: i32): u64 {
  for (let row = start; row < stop; row++) {
    roughChances(row);
    put(SHORTFALLS, row, 1e9);
  }
  for (let level = 0; level < aimLevels; level++) {
    let lowest: f64 = 1e9;
    for (let row = start; row < stop; row++) {
      put(ROUGH_EQUITIES, row, weighed(CHANCES + LEVEL * row, aims(1 - player, level)));
      lowest = smaller(lowest, at(ROUGH_EQUITIES, row));
    }
    for (let row = start; row < stop; row++)
      put(SHORTFALLS, row, smaller(at(SHORTFALLS, row), at(ROUGH_EQUITIES, row) - lowest + level * tie));
  }
  let listed: u64 = 0;
  for (let rank = 0; rank < prunedWidth; rank++) {
    let found = 0;
    let least = prunedMargin;
    for (let row = start; row < stop; row++) {
      found = select(row, found, at(SHORTFALLS, row) < least);
      least = smaller(least, at(SHORTFALLS, row));
    }
    if (!found) break;
    listed |= u64(found) << (ROW_BITS * rank);
    put(SHORTFALLS, found, 1e9);
  }
  return listed;
}

/** Fill one roll's candidates, at most `width` of them, and find the best. */
export function choose(player: i32, board: usize, roll: i32, width: i32): void {
  const rows = replies(board, roll);
  const start = rows & 0xffff;
  let listed = u64(start);
  if ((rows >> 16) - start > 1) {
    const key = boardKey(board) + aimsKey(player) + roll;
    const entry = SHORTLISTS + 16 * (i32(key) & (SHORTLIST_ENTRIES - 1));
    if (load<u64>(entry) !== key) store<u64>(entry, shortlist(player, start, rows >> 16), 8);
    store<u64>(entry, key);
    listed = load<u64>(entry, 8);
  }
  let count = 0;
  let cubelessBest = 0;
  let highest: f64 = -1e9;
  do {
    const value = candidateValue(roll, count);
    copyBoard(boardAt(i32(listed) & (MAX_BOARDS - 1)), candidateBoard(roll, count));
    evaluateValue(1 - player, candidateBoard(roll, count), value);
    decideAndTurn(1 - player, value);
    const equity = weighed(value, aims(player, 0));
    if (equity > highest) {
      cubelessBest = count;
      highest = equity;
    }
    listed >>= ROW_BITS;
  } while (++count < width && listed);
  // A cube state follows the cubeless best play unless another is better by more than a tie.
  for (let column = 0; column < columns(); column++) {
    let chosen = cubelessBest;
    for (let candidate = 0; candidate < count && column >= EQUITIES && count > 1; candidate++)
      if (at(candidateValue(roll, candidate), column) > at(candidateValue(roll, chosen), column) + tie)
        chosen = candidate;
    store<u8>(BEST + MOST_COLUMNS * roll + column, chosen);
  }
}

/** Fill every roll's candidates and MEAN for `player`, who is on roll and does not double now. */
export function lookAhead(player: i32, board: usize, width: i32): void {
  for (let column = 0; column < columns(); column++) put(MEAN, column, 0);
  for (let roll = 0; roll < ROLLS; roll++) {
    const chance = rollChance(roll);
    choose(player, board, roll, width);
    for (let column = 0; column < columns(); column++)
      put(MEAN, column, at(MEAN, column) + chance * at(candidateValue(roll, best(roll, column)), column));
  }
}
