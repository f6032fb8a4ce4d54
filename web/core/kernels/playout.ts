/** One game of a rollout, played by the raw net with the cube live, and with the luck of every roll taken out. */
import { boardKey, copyBoard, moversRearmost, opponentsRearmost, WIDTH } from "./boards";
import { at, columns, EQUITIES, put, VALUE_BYTES } from "./cube";
import { best, candidateBoard, candidateValue, choose, evaluateValue, lookAhead, MEAN, prunedWidth } from "./lookahead";
import { afterTake, doubledState, levelOf, NO_DOUBLE, payoffs } from "./stakes";

/** A game that lasts longer is left to the net. */
export const MOST_PLIES: i32 = 1000;
/** In place of a cube state. After a pass the first branch plays on with no cube, for the probabilities. */
export const PASSED: i32 = -1;
const ENDED: i32 = -2;
/** Branches are games from one board with the same dice, each with a cube of its own. */
const MOST_BRANCHES: i32 = 3;
const RESULT_BYTES: i32 = 8 * (EQUITIES + 1);
/** A roll's number for each ply, and a cube state for each branch, as bytes. */
export const DICE: usize = memory.data(MOST_PLIES + 1);
export const CUBES: usize = memory.data(MOST_BRANCHES);
/** For each branch and player 0: the six outcomes' chances, which are whole only in the first, and the equity. */
export const RESULTS: usize = memory.data(MOST_BRANCHES * RESULT_BYTES, 8);
const BRANCHES: usize = memory.data(MOST_BRANCHES * WIDTH, 16);
const BAD_LUCK: usize = memory.data(VALUE_BYTES, 8);

function pay(result: usize, player: i32, equity: f64): void {
  put(result, EQUITIES, at(result, EQUITIES) + (1 - 2 * player) * equity);
}

/** Add a value of `player`'s to a result of player 0's. */
function add(result: usize, player: i32, cube: i32, value: usize): void {
  for (let outcome = 0; outcome < 6; outcome++) {
    const ours = (outcome + 3 * player) % 6;
    put(result, ours, at(result, ours) + at(value, outcome));
  }
  if (cube !== PASSED) pay(result, player, at(value, EQUITIES + cube));
}

/** Whether the game is over, or in the bear-off table, which knows nothing of a cube that can still be turned. */
function isSettled(board: usize, cube: i32): bool {
  const opponent = opponentsRearmost(board);
  const live = cube !== PASSED && max(doubledState(0, cube), doubledState(1, cube)) !== NO_DOUBLE;
  return opponent === 0 || (max(moversRearmost(board), opponent) <= 6 && !live);
}

/** The cube state after both players' decisions. A pass is paid into `result`. */
function turnCube(player: i32, cube: i32, result: usize): i32 {
  const doubled = doubledState(player, cube);
  if (doubled === NO_DOUBLE) return cube;
  const cash = at(payoffs(player, levelOf(cube)), 0);
  const taken = afterTake(cube, at(MEAN, EQUITIES + doubled));
  if (min(taken, cash) <= at(MEAN, EQUITIES + cube) - 1e-6) return cube;
  // A beaver leaves the cube with the same owner, one level higher.
  if (taken < cash) return taken < at(MEAN, EQUITIES + doubled) ? doubled + 2 : doubled;
  pay(result, player, cash);
  return PASSED;
}

/** `player` is on roll. Player 0 has made their cube decision, so only player 1 may double before the first roll. */
export function playOut(player: i32, start: usize, plies: i32, branches: i32): void {
  memory.fill(RESULTS, 0, branches * RESULT_BYTES);
  for (let branch = 0; branch < branches; branch++) copyBoard(start, BRANCHES + WIDTH * branch);
  for (let ply = 0; ply < plies; ply++, player = 1 - player) {
    const roll = i32(load<u8>(DICE + ply));
    let lookedAt: u64 = 0;
    for (let branch = 0; branch < branches; branch++) {
      const board = BRANCHES + WIDTH * branch;
      const result = RESULTS + RESULT_BYTES * branch;
      let cube = i32(load<i8>(CUBES + branch));
      if (cube === ENDED) continue;
      if (isSettled(board, cube) || ply === plies - 1) {
        evaluateValue(player, board, MEAN);
        add(result, player, cube, MEAN);
        store<i8>(CUBES + branch, ENDED);
        lookedAt = 0;
        continue;
      }
      if (boardKey(board) !== lookedAt) {
        lookedAt = boardKey(board);
        // Luck averages to nothing however roughly it is judged, if every roll is judged in the same way.
        lookAhead(player, board, 1);
        for (let column = 0; column < columns(); column++)
          put(BAD_LUCK, column, at(MEAN, column) - at(candidateValue(roll, 0), column));
        choose(player, board, roll, prunedWidth);
      }
      if (cube !== PASSED && (ply > 0 || player === 1)) cube = turnCube(player, cube, result);
      add(result, player, cube, BAD_LUCK);
      copyBoard(candidateBoard(roll, best(roll, cube === PASSED ? 0 : EQUITIES + cube)), board);
      store<i8>(CUBES + branch, cube === PASSED && branch > 0 ? ENDED : cube);
    }
  }
}
