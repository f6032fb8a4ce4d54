/** The net's inputs, and which results are still possible. */
import { type Board, moversRearmost, opponentsRearmost } from "./boards";

/** Four for each point and the bar (1, 2, 3 or more, half the excess over 3), then pips, rearmost, off, any off. */
const PER_SIDE = 104;
/** The six exclusive results for the player on roll: win a single game, gammon or backgammon, then lose each. */
export const OUTCOME_POINTS = [1, 2, 3, -1, -2, -3];

/** Write the non-zero inputs and return how many there are. `possible` gets 1 or 0 for each outcome. */
export function encode(board: Board, indices: Int32Array, values: Float32Array, possible: Float32Array): number {
  const mover = moversRearmost(board);
  const opponent = opponentsRearmost(board);
  const contact = mover + opponent > 25;
  let active = 0;
  let lead = 0;
  let bothPips = 0;
  const input = (index: number, value: number) => {
    indices[active] = index;
    values[active++] = value;
  };
  for (let side = 0; side < 2; side++) {
    const base = side * PER_SIDE;
    const rearmost = side ? opponent : mover;
    let pips = 0;
    let off = 15;
    for (let point = 1; point <= rearmost; point++) {
      const count = side ? 0 - board[25 - point] : board[point];
      if (count <= 0) continue;
      pips += point * count;
      off -= count;
      input(base + 4 * (point - 1) + Math.min(count, 3) - 1, 1);
      if (count > 3) input(base + 4 * (point - 1) + 3, (count - 3) / 2);
    }
    input(base + 100, pips / 100);
    input(base + 101, rearmost / 12);
    if (off) {
      input(base + 102, off / 7.5);
      input(base + 103, 1);
    }
    lead += side ? pips : -pips;
    bothPips += pips;
    const loses = side ? 0 : 3;
    possible[loses] = 1;
    possible[loses + 1] = off === 0 ? 1 : 0;
    possible[loses + 2] = off === 0 && (contact || rearmost > 18) ? 1 : 0;
  }
  input(2 * PER_SIDE + 1, 2 - 4 / (Math.exp((lead + 4) / Math.sqrt(bothPips + 1) / 1.25) + 1));
  if (!contact) input(2 * PER_SIDE, 1);
  return active;
}

/** Six exclusive outcomes as gnubg's five: win, win gammon, win backgammon, lose gammon, lose backgammon. */
export const cumulative = ([single, gammon, backgammon, , gammoned, backgammoned]: number[]): number[] => [
  single + gammon + backgammon,
  gammon + backgammon,
  backgammon,
  gammoned + backgammoned,
  backgammoned,
];
