/** Boards of WIDTH bytes that start with a position's 26 counts, and the move generator on them. */

export const WIDTH: i32 = 32;
/** Scratch byte: the point that the last step left. */
const LAST_SOURCE: i32 = 26;
const ANYWHERE: i32 = (1 << 26) - 1;
/** Room for all four steps of a double: 1 + 15 + 120 + 680 + 3,060 boards. */
export const MAX_BOARDS: i32 = 4096;
export const ROLLS: i32 = 21;
/** What `replies` fills, and its next call overwrites. */
export const BOARDS: usize = memory.data(MAX_BOARDS * WIDTH, 64);
const HIGHS: usize = memory.data<u8>([1, 2, 2, 3, 3, 3, 4, 4, 4, 4, 5, 5, 5, 5, 5, 6, 6, 6, 6, 6, 6]);

export function boardAt(row: i32): usize {
  return BOARDS + row * WIDTH;
}

export function count(board: usize, point: i32): i32 {
  return load<i8>(board + point);
}

function highDie(roll: i32): i32 {
  return load<u8>(HIGHS + roll);
}

function lowDie(roll: i32): i32 {
  const high = highDie(roll);
  return roll + 1 - ((high * (high - 1)) >> 1);
}

export function rollChance(roll: i32): f64 {
  return highDie(roll) === lowDie(roll) ? 1.0 / 36 : 2.0 / 36;
}

export function copyBoard(source: usize, target: usize): void {
  v128.store(target, v128.load(source));
  v128.store(target, v128.load(source, 16), 16);
}

/** A bit for each of the 26 counts that is greater than `limit`. */
function countsAbove(board: usize, limit: i8): i32 {
  const limits = i8x16.splat(limit);
  const high = i8x16.bitmask(i8x16.gt_s(v128.load(board, 16), limits));
  return (i8x16.bitmask(i8x16.gt_s(v128.load(board), limits)) | (high << 16)) & ANYWHERE;
}

/** The side's highest occupied point in its own numbering; 0 when it has borne off. */
export function moversRearmost(board: usize): i32 {
  return 31 - clz(countsAbove(board, 0) | 1);
}

export function opponentsRearmost(board: usize): i32 {
  return 25 - ctz(~countsAbove(board, -1) | (1 << 25));
}

/** SplitMix64's mixer. */
export function mixed(word: u64): u64 {
  word = (word ^ (word >> 30)) * ((u64(0xbf58476d) << 32) | 0x1ce4e5b9);
  word = (word ^ (word >> 27)) * ((u64(0x94d049bb) << 32) | 0x133111eb);
  return word ^ (word >> 31);
}

/** The scratch bytes must be clear. */
export function boardKey(board: usize): u64 {
  let key: u64 = 0;
  for (let word = 0; word < WIDTH; word += 8) key += mixed(load<u64>(board + word) + mixed(word + 1));
  return key;
}

/** Turn a board to the other player's side, and clear the bytes after its counts. */
function flip(board: usize): void {
  const low = i8x16.neg(v128.load(board));
  const high = i8x16.neg(v128.load(board, 10));
  v128.store(board, i8x16.shuffle(high, high, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0));
  v128.store(board, i8x16.swizzle(low, i8x16(9, 8, 7, 6, 5, 4, 3, 2, 1, 0, -1, -1, -1, -1, -1, -1)), 16);
}

/** Append, from row `end` on, every way to play one die on a row, from the points that have a bit in `allowed`. */
function step(row: i32, end: i32, die: i32, allowed: i32): i32 {
  const board = boardAt(row);
  const held = countsAbove(board, 0);
  const rearmost = 31 - clz(held | 1);
  let sources = held & ((countsAbove(board, -2) & ~1) << die);
  if (rearmost > 0 && rearmost <= 6) sources |= held & (1 << min(die, rearmost));
  sources &= allowed & (rearmost === 25 ? 1 << 25 : ANYWHERE);
  while (sources) {
    const source = 31 - clz(sources);
    const target = max(source - die, 0);
    const hit = i32(target > 0) & i32(count(board, target) === -1);
    const after = boardAt(end++);
    sources ^= 1 << source;
    copyBoard(board, after);
    store<i8>(after + target, count(board, target) + i32(target > 0) + hit);
    store<i8>(after, count(board, 0) - hit);
    store<i8>(after + source, count(board, source) - 1);
    store<i8>(after + LAST_SOURCE, source);
  }
  return end;
}

function lastSource(row: i32): i32 {
  return count(boardAt(row), LAST_SOURCE);
}

function sameCounts(first: usize, second: usize): bool {
  const low = v128.xor(v128.load(first), v128.load(second));
  return !v128.any_true(v128.or(low, v128.xor(v128.load(first, 10), v128.load(second, 10))));
}

function dropRepeats(start: i32, stop: i32): i32 {
  let end = start;
  for (let row = start; row < stop; row++) {
    let kept = start;
    while (kept < end && !sameCounts(boardAt(kept), boardAt(row))) kept++;
    if (kept === end) copyBoard(boardAt(row), boardAt(end++));
  }
  return end;
}

/**
 * The rows of BOARDS that hold each position after the roll, turned to the next player's side: the first in the low
 * 16 bits, and the one after the last in the high. A roll that cannot be played gives the same position, turned.
 */
export function replies(board: usize, roll: i32): i32 {
  const high = highDie(roll);
  const low = lowDie(roll);
  let start = 0;
  let stop = 1;
  copyBoard(board, BOARDS);
  store<i8>(BOARDS + LAST_SOURCE, 25);
  if (high === low) {
    // Playing the rearmost step first makes each result of a double appear once.
    for (let played = 0; played < 4; played++) {
      let end = stop;
      for (let row = start; row < stop; row++) end = step(row, end, high, (2 << lastSource(row)) - 1);
      if (end === stop) break;
      start = stop;
      stop = end;
    }
  } else {
    const afterHigh = step(0, 1, high, ANYWHERE);
    const afterLow = step(0, afterHigh, low, ANYWHERE);
    const held = countsAbove(board, 0);
    const outside = popcnt(held >> 7);
    // With nothing to enter or bear off, the only repeats are the two orders, and one checker's two paths.
    const plain = held < 1 << 25 && (outside > 1 || (outside > 0 && count(board, 31 - clz(held)) > 1));
    const quietHighs = (countsAbove(board, -1) & ~1) << high;
    let end = afterLow;
    for (let row = 1; row < afterHigh; row++)
      end = step(row, end, low, plain ? ~(quietHighs & (1 << (lastSource(row) + low))) : ANYWHERE);
    for (let row = afterHigh; row < afterLow; row++) {
      const source = lastSource(row);
      const passed = plain ? count(board, source - low) : 0;
      const fresh = i32(passed < 0 || (passed === 0 && !((quietHighs >> source) & 1))) << (source - low);
      end = step(row, end, high, plain ? fresh : ANYWHERE);
    }
    if (end > afterLow) {
      start = afterLow;
      stop = plain ? end : dropRepeats(afterLow, end);
    } else if (afterLow > 1) {
      start = 1;
      stop = afterHigh > 1 ? afterHigh : afterLow;
    }
  }
  for (let row = start; row < stop; row++) flip(boardAt(row));
  return start | (stop << 16);
}
