/** Boards for the search: rows of bytes that start with a `Position`'s 26 counts, and the move generator on them. */

import type { Position } from "../game/state";
import { range } from "../numbers";

export type Board = Int8Array;

const [WIDTH, WORDS] = [28, 7];
/** Scratch byte: the point that the last step left. */
const LAST_SOURCE = 26;
/** Room for all four steps of a double: 1 + 15 + 120 + 680 + 3,060 boards. */
export const MAX_BOARDS = 4096;
export const ROLLS = range(6).flatMap((high) => range(high + 1).map((low) => [high + 1, low + 1]));
export const ROLL_CHANCES = ROLLS.map(([high, low]) => (high === low ? 1 / 36 : 2 / 36));

const words = new Int32Array(MAX_BOARDS * WORDS);
/** What `replies` fills, and its next call overwrites. */
export const boards: Board[] = range(MAX_BOARDS).map((row) => new Int8Array(words.buffer, row * WIDTH, WIDTH));

export const toBoard = (position: Position): Board => Int8Array.from(position);

/** The side's highest occupied point in its own numbering; 0 when it has borne off. */
export function moversRearmost(board: Board): number {
  let point = 25;
  while (point > 0 && board[point] <= 0) point--;
  return point;
}

export function opponentsRearmost(board: Board): number {
  let point = 25;
  while (point > 0 && board[25 - point] >= 0) point--;
  return point;
}

/** A hash of 52 bits, which a number holds exactly. */
export function boardKey(board: Board): number {
  let low = 0x811c9dc5 | 0;
  let high = 1;
  for (let point = 0; point < 26; point++) {
    low = Math.imul(low ^ (board[point] + 16), 0x01000193);
    high = Math.imul(high + board[point] + 16, 0x9e3779b1 | 0);
    high ^= high >>> 15;
  }
  return (high >>> 12) * 2 ** 32 + ((low ^ (low >>> 16)) >>> 0);
}

function copyRow(from: number, to: number): void {
  for (let word = 0; word < WORDS; word++) words[to * WORDS + word] = words[from * WORDS + word];
}

function sameRow(first: number, second: number): boolean {
  for (let word = 0; word < WORDS; word++)
    if (words[first * WORDS + word] !== words[second * WORDS + word]) return false;
  return true;
}

function flip(board: Board): void {
  for (let point = 0; point < 13; point++) {
    const count = board[point];
    board[point] = -board[25 - point];
    board[25 - point] = -count;
  }
}

/** Append, from row `end` on, every way to play one die from the rows `start` to `stop`. */
function stepAll(start: number, stop: number, end: number, die: number, descending: boolean): number {
  for (let row = start; row < stop; row++) {
    const before = boards[row];
    const rearmost = moversRearmost(before);
    const first = descending ? Math.min(rearmost, before[LAST_SOURCE]) : rearmost;
    for (let source = first; source > (rearmost === 25 ? 24 : 0); source--) {
      if (before[source] <= 0) continue;
      const target = source - die;
      if (target > 0 ? before[target] < -1 : rearmost > 6 || source !== Math.min(die, rearmost)) continue;
      copyRow(row, end);
      const after = boards[end++];
      after[source]--;
      after[LAST_SOURCE] = source;
      if (target > 0) {
        const hit = before[target] === -1 ? 1 : 0;
        after[0] -= hit;
        after[target] += 1 + hit;
      }
    }
  }
  return end;
}

function dropRepeats(start: number, stop: number): number {
  let end = start;
  for (let row = start; row < stop; row++) {
    boards[row][LAST_SOURCE] = 0;
    let kept = start;
    while (kept < end && !sameRow(kept, row)) kept++;
    if (kept === end) copyRow(row, end++);
  }
  return end;
}

/**
 * The range of `boards` that holds each position after the roll, turned to the next player's side.
 * A roll that cannot be played gives one row: the same position, turned.
 */
export function replies(board: Board, high: number, low: number): [start: number, stop: number] {
  boards[0].set(board);
  boards[0][LAST_SOURCE] = 25;
  let [start, stop] = [0, 1];
  if (high === low) {
    // Playing the rearmost step first makes each result of a double appear once.
    for (let step = 0; step < 4; step++) {
      const end = stepAll(start, stop, stop, high, true);
      if (end > stop) [start, stop] = [stop, end];
    }
  } else {
    const afterHigh = stepAll(start, stop, stop, high, false);
    const afterLow = stepAll(start, stop, afterHigh, low, false);
    const end = stepAll(afterHigh, afterLow, stepAll(stop, afterHigh, afterLow, low, false), high, false);
    if (end > afterLow) [start, stop] = [afterLow, dropRepeats(afterLow, end)];
    else if (afterHigh > 1) [start, stop] = [1, afterHigh];
    else if (afterLow > 1) [start, stop] = [1, afterLow];
  }
  for (let row = start; row < stop; row++) flip(boards[row]);
  return [start, stop];
}
