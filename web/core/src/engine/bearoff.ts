/** The one-sided bear-off table, laid out as the kit's manifest describes. */
import { range } from "../numbers";
import type { Board } from "./boards";

const POSITIONS = 54264;
/** A position's columns hold the chances of needing exactly n rolls to bear off all, then n to bear off one. */
const [MOST_ROLLS, MOST_ROLLS_TO_FIRST] = [32, 8];
const CHOOSE = range(22).map((n) => range(7).map((k) => range(k).reduce((ways, i) => (ways * (n - i)) / (i + 1), 1)));

/** A side's place in the table, and its number of checkers. */
export function homeIndex(board: Board, opponent: boolean): [index: number, checkers: number] {
  let [index, checkers] = [0, 0];
  for (let point = 1; point <= 6; point++) {
    checkers += Math.max(0, opponent ? 0 - board[25 - point] : board[point]);
    index += CHOOSE[checkers + point - 1][point];
  }
  return [index, checkers];
}

/** The chance that `first`'s rolls to bear off all, plus `headStart`, are at most `second`'s to bear off all or one. */
function chanceNotLater(table: Uint16Array, first: number, second: number, one: boolean, headStart: number): number {
  const [column, columns] = one ? [MOST_ROLLS, MOST_ROLLS_TO_FIRST] : [0, MOST_ROLLS];
  let [chance, done, allFirst, allSecond] = [0, 0, 0, 0];
  for (let rolls = 0; rolls < MOST_ROLLS; rolls++) allFirst += table[rolls * POSITIONS + first];
  for (let rolls = 0; rolls < columns; rolls++) {
    if (rolls >= headStart) done += table[(rolls - headStart) * POSITIONS + first];
    const share = table[(column + rolls) * POSITIONS + second];
    chance += done * share;
    allSecond += share;
  }
  return chance / (allFirst * allSecond);
}

/** For a board on which both sides are home. */
export function bearoffOutcomes(table: Uint16Array, board: Board, outcomes: Float32Array): void {
  const [mover, moverCheckers] = homeIndex(board, false);
  const [opponent, opponentCheckers] = homeIndex(board, true);
  const win = chanceNotLater(table, mover, opponent, false, 0);
  const gammon = opponentCheckers === 15 ? chanceNotLater(table, mover, opponent, true, 0) : 0;
  const gammoned = moverCheckers === 15 ? chanceNotLater(table, opponent, mover, true, 1) : 0;
  outcomes.set([Math.max(0, win - gammon), gammon, 0, Math.max(0, 1 - win - gammoned), gammoned, 0]);
}
