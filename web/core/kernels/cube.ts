/**
 * Cubeful equity after Rick Janowski: a blend of a dead cube and a fully live one.
 * A value is a row of float64s for one player: the six outcomes' chances, then an equity for each cube state.
 */
import { count, moversRearmost, opponentsRearmost } from "./boards";
import { afterTake, doubledState, levelOf, levels, mayDouble, NO_DOUBLE, PRESENT, payoffs } from "./stakes";

/** The column at which a value's equities start. */
export const EQUITIES: i32 = 6;
export const MOST_COLUMNS: i32 = 38;
export const VALUE_BYTES: i32 = 8 * MOST_COLUMNS;
/** Of contact and of a bear-off; then in a race the least, the most, a base and so much a pip. */
export const EFFICIENCIES: usize = memory.data(48, 8);

export function at(row: usize, column: i32): f64 {
  return load<f64>(row + 8 * column);
}

export function put(row: usize, column: i32, number: f64): void {
  store<f64>(row + 8 * column, number);
}

export function columns(): i32 {
  return EQUITIES + 2 * levels - 1;
}

/** WebAssembly's own `min` and `max` are slow, for the sake of NaN. */
export function smaller(a: f64, b: f64): f64 {
  return f64x2.extract_lane(f64x2.pmin(f64x2.splat(a), f64x2.splat(b)), 0);
}

function larger(a: f64, b: f64): f64 {
  return f64x2.extract_lane(f64x2.pmax(f64x2.splat(a), f64x2.splat(b)), 0);
}

/** How live the cube is. */
export function cubeEfficiency(board: usize): f64 {
  const mover = moversRearmost(board);
  const opponent = opponentsRearmost(board);
  if (mover + opponent > 25) return at(EFFICIENCIES, 0);
  if (max(mover, opponent) <= 6) return at(EFFICIENCIES, 1);
  let pips = 0;
  for (let point = 1; point <= mover; point++) pips += point * max(0, count(board, point));
  return smaller(at(EFFICIENCIES, 3), larger(at(EFFICIENCIES, 2), at(EFFICIENCIES, 4) + at(EFFICIENCIES, 5) * pips));
}

function along(x0: f64, y0: f64, x1: f64, y1: f64, x: f64): f64 {
  return x1 - x0 > 1e-12 ? y0 + ((y1 - y0) * (x - x0)) / (x1 - x0) : y1;
}

/** Copy six float32 chances into a value. */
export function widen(outcomes: usize, value: usize): void {
  v128.store(value, f64x2.promote_low_f32x4(v128.load64_zero(outcomes)));
  v128.store(value, f64x2.promote_low_f32x4(v128.load64_zero(outcomes, 8)), 16);
  v128.store(value, f64x2.promote_low_f32x4(v128.load64_zero(outcomes, 16)), 32);
}

/** From its chances, the value for the player on roll, if they don't double now. */
export function staticValue(efficiency: f64, player: i32, value: usize): void {
  const p = at(value, 0) + at(value, 1) + at(value, 2);
  const wins = larger(p, 1e-9);
  const losses = larger(at(value, 3) + at(value, 4) + at(value, 5), 1e-9);
  const gammon = at(value, 1) / wins;
  const backgammon = at(value, 2) / wins;
  const gammoned = at(value, 4) / losses;
  const backgammoned = at(value, 5) / losses;
  // A live cube's equity runs straight from (low, lowValue) to (high, highValue): the take and cash points.
  let low: f64 = 0;
  let lowValue: f64 = 0;
  let high: f64 = 0;
  let highValue: f64 = 0;
  let win: f64 = 0;
  let loss: f64 = 0;
  for (let level = levels - 1; level >= 0; level--) {
    const pay = payoffs(player, level);
    const won = at(pay, 0);
    const lost = at(pay, 3);
    const cashPoint = along(lowValue, low, win, 1, won);
    const takePoint = along(loss, 0, highValue, high, lost);
    win = won + gammon * (at(pay, 1) - won) + backgammon * (at(pay, 2) - won);
    loss = lost + gammoned * (at(pay, 4) - lost) + backgammoned * (at(pay, 5) - lost);
    high = mayDouble(player, level) ? smaller(1, cashPoint) : 1;
    highValue = mayDouble(player, level) ? won : win;
    low = mayDouble(1 - player, level) ? larger(0, takePoint) : 0;
    lowValue = mayDouble(1 - player, level) ? lost : loss;
    const dead = p * win + (1 - p) * loss;
    for (let cube = max(PRESENT, 2 * level - 1); cube <= 2 * level; cube++) {
      const theirs = doubledState(1 - player, cube) !== NO_DOUBLE;
      const ours = doubledState(player, cube) !== NO_DOUBLE;
      const x0 = theirs ? low : 0;
      const y0 = theirs ? lowValue : loss;
      const x1 = ours ? high : 1;
      const y1 = ours ? highValue : win;
      const live = p < x0 ? along(0, loss, x0, y0, p) : p > x1 ? along(x1, y1, 1, win, p) : along(x0, y0, x1, y1, p);
      put(value, EQUITIES + cube, dead + efficiency * (live - dead));
    }
  }
}

/** Let `player` double where that is best, then restate the value for the other player. */
export function decideAndTurn(player: i32, value: usize): void {
  for (let outcome = 0; outcome < 3; outcome++) {
    const won = at(value, outcome);
    put(value, outcome, at(value, outcome + 3));
    put(value, outcome + 3, won);
  }
  for (let cube = 0; cube < 2 * levels - 1; cube++) {
    const doubled = doubledState(player, cube);
    let equity = at(value, EQUITIES + cube);
    if (doubled !== NO_DOUBLE) {
      const taken = afterTake(cube, at(value, EQUITIES + doubled));
      equity = larger(equity, smaller(taken, at(payoffs(player, levelOf(cube)), 0)));
    }
    put(value, EQUITIES + cube, -equity);
  }
}

/** The cubeless equity of a value's chances. */
export function weighed(value: usize, aims: usize): f64 {
  const wins = at(value, 0) * at(aims, 0) + at(value, 1) * at(aims, 1) + at(value, 2) * at(aims, 2);
  return wins + (at(value, 3) * at(aims, 3) + at(value, 4) * at(aims, 4) + at(value, 5) * at(aims, 5));
}
