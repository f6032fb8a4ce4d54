/** The slots that a net's first layer has rows for, and which results are still possible. */
import { moversRearmost, opponentsRearmost } from "./boards";

const LEAD_STEPS: f64 = 4095;
/** For the mover and then the opponent, what a checker at each of 32 places adds: 16 times its pips, plus 1. */
const WORTH: usize = memory.data(128, 16);
for (let point = 0; point < 26; point++) {
  store<i16>(WORTH + 2 * point, 16 * point + 1);
  store<i16>(WORTH + 2 * point, -16 * (25 - point) - 1, 64);
}

let lastPips: i32 = -1;
let lastLead: i32 = 0;

function worthOf(counts: v128, worth: usize): v128 {
  const low = i32x4.dot_i16x8_s(i16x8.extend_low_i8x16_s(counts), v128.load(worth));
  return i32x4.add(low, i32x4.dot_i16x8_s(i16x8.extend_high_i8x16_s(counts), v128.load(worth, 16)));
}

/** In steps. The tanh is Lambert's continued fraction, since libraries' own differ in their last bits. */
function leadOf(ours: f64, theirs: f64): i32 {
  const x = min(4.9, max(-4.9, (theirs - ours + 4) / (2.5 * sqrt(ours + theirs + 1))));
  const y = x * x;
  const tanh = (x * (135135 + y * (17325 + y * (378 + y)))) / (135135 + y * (62370 + y * (3150 + y * 28)));
  return i32((tanh + 1) * (LEAD_STEPS / 2) + 0.5);
}

/** Fill the 32 slots, and return a bit for each outcome that is possible. */
export function describe(board: usize, slots: usize): i32 {
  const low = v128.load(board);
  const high = v128.load(board, 16);
  const none = i8x16.splat(0);
  const ours = i32x4.add(worthOf(i8x16.max_s(low, none), WORTH), worthOf(i8x16.max_s(high, none), WORTH + 32));
  const theirs = i32x4.add(worthOf(i8x16.min_s(low, none), WORTH + 64), worthOf(i8x16.min_s(high, none), WORTH + 96));
  let both = i32x4.add(ours, i32x4.shl(theirs, 16));
  both = i32x4.add(both, i32x4.shuffle(both, both, 2, 3, 0, 1));
  const totals = i32x4.extract_lane(both, 0) + i32x4.extract_lane(both, 1);
  const pips = (totals >> 4) & 0x0fff0fff;
  if (pips !== lastPips) {
    lastPips = pips;
    lastLead = leadOf(pips & 0xfff, pips >> 16);
  }
  const mover = moversRearmost(board);
  const opponent = opponentsRearmost(board);
  const weAreOff = i32((totals & 15) < 15);
  const theyAreOff = i32(((totals >> 16) & 15) < 15);
  const race = i32(mover + opponent <= 25);
  const flags = 1 + weAreOff + 2 * theyAreOff + 4 * race;
  const last = flags | ((lastLead & 15) << 8) | (((lastLead >> 4) & 15) << 16) | ((lastLead >> 8) << 24);
  v128.store(slots, low);
  v128.store(slots, i32x4.replace_lane(i16x8.replace_lane(high, 5, i16(mover | (opponent << 8))), 3, last), 16);
  const wins = theyAreOff ? 1 : race && opponent <= 18 ? 3 : 7;
  const losses = weAreOff ? 1 : race && mover <= 18 ? 3 : 7;
  return wins | (losses << 3);
}
