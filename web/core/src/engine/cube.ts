/** Cubeful equity after Rick Janowski: a blend of a dead cube and a fully live one. */
import { clamp } from "../numbers";
import { type Board, moversRearmost, opponentsRearmost } from "./boards";
import { doubledState, levelOf, NO_DOUBLE, PRESENT, type Stakes } from "./stakes";
import type { Tables } from "./tables";

/** For one player: the six outcomes' cubeless chances, then an equity for each cube state. */
export type Value = number[];
/** The column at which a value's equities start. */
export const EQUITIES = 6;

export const newValue = (stakes: Stakes): Value => new Array(EQUITIES + stakes.cubeStates).fill(0);

/** How live the cube is. */
export function cubeEfficiency({ contact, bearoff, race }: Tables["cubeEfficiency"], board: Board): number {
  const mover = moversRearmost(board);
  const opponent = opponentsRearmost(board);
  if (mover + opponent > 25) return contact;
  if (Math.max(mover, opponent) <= 6) return bearoff;
  let pips = 0;
  for (let point = 1; point <= mover; point++) pips += point * Math.max(0, board[point]);
  const [least, most, base, perPip] = race;
  return clamp(base + perPip * pips, least, most);
}

const along = (x0: number, y0: number, x1: number, y1: number, x: number): number =>
  x1 - x0 > 1e-12 ? y0 + ((y1 - y0) * (x - x0)) / (x1 - x0) : y1;

/** The value for the player on roll, if they don't double now. */
export function staticValue(outcomes: Float32Array, efficiency: number, stakes: Stakes, player: number): Value {
  const value = newValue(stakes);
  for (let outcome = 0; outcome < 6; outcome++) value[outcome] = outcomes[outcome];
  const p = value[0] + value[1] + value[2];
  const q = value[3] + value[4] + value[5];
  const [gammon, backgammon] = [value[1] / Math.max(p, 1e-9), value[2] / Math.max(p, 1e-9)];
  const [gammoned, backgammoned] = [value[4] / Math.max(q, 1e-9), value[5] / Math.max(q, 1e-9)];
  // A live cube's equity runs straight from (low, lowValue) to (high, highValue): the take and cash points.
  let [low, lowValue, high, highValue, win, loss] = [0, 0, 0, 0, 0, 0];
  for (let level = stakes.payoffs[player].length - 1; level >= 0; level--) {
    const pay = stakes.payoffs[player][level];
    const cashPoint = along(lowValue, low, win, 1, pay[0]);
    const takePoint = along(loss, 0, highValue, high, pay[3]);
    win = pay[0] + gammon * (pay[1] - pay[0]) + backgammon * (pay[2] - pay[0]);
    loss = pay[3] + gammoned * (pay[4] - pay[3]) + backgammoned * (pay[5] - pay[3]);
    high = stakes.mayDouble[player][level] ? Math.min(1, cashPoint) : 1;
    highValue = stakes.mayDouble[player][level] ? pay[0] : win;
    low = stakes.mayDouble[1 - player][level] ? Math.max(0, takePoint) : 0;
    lowValue = stakes.mayDouble[1 - player][level] ? pay[3] : loss;
    const dead = p * win + (1 - p) * loss;
    for (let cube = Math.max(PRESENT, 2 * level - 1); cube <= 2 * level; cube++) {
      const theirs = doubledState(stakes, 1 - player, cube) !== NO_DOUBLE;
      const ours = doubledState(stakes, player, cube) !== NO_DOUBLE;
      const x0 = theirs ? low : 0;
      const y0 = theirs ? lowValue : loss;
      const x1 = ours ? high : 1;
      const y1 = ours ? highValue : win;
      const live = p < x0 ? along(0, loss, x0, y0, p) : p > x1 ? along(x1, y1, 1, win, p) : along(x0, y0, x1, y1, p);
      value[EQUITIES + cube] = dead + efficiency * (live - dead);
    }
  }
  return value;
}

/** Let `player` double where that is best, then restate the value for the other player, in place. */
export function decideAndTurn(stakes: Stakes, player: number, value: Value): Value {
  for (let outcome = 0; outcome < 3; outcome++) {
    const won = value[outcome];
    value[outcome] = value[outcome + 3];
    value[outcome + 3] = won;
  }
  for (let cube = 0; cube < stakes.cubeStates; cube++) {
    let equity = value[EQUITIES + cube];
    const doubled = doubledState(stakes, player, cube);
    if (doubled !== NO_DOUBLE)
      equity = Math.max(equity, Math.min(value[EQUITIES + doubled], stakes.payoffs[player][levelOf(cube)][0]));
    value[EQUITIES + cube] = -equity;
  }
  return value;
}

export function cubelessEquity(stakes: Stakes, player: number, level: number, outcomes: ArrayLike<number>): number {
  const aims = stakes.aims[player][level];
  let equity = 0;
  for (let outcome = 0; outcome < 6; outcome++) equity += outcomes[outcome] * aims[outcome];
  return equity;
}
