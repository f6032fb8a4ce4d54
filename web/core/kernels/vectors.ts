/** The nets' loops. Addresses are in bytes; units, weights and a first layer's sums are int16, and other sums int32. */

const LOWEST_LOGIT: f32 = -24;
const SQUARINGS: i32 = 6;
/** For each byte, the places of its bits. */
const BIT_PLACES: usize = memory.data(256 * 16, 16);
for (let byte = 0; byte < 256; byte++)
  for (let bits = byte, k = 0; bits; bits &= bits - 1) store<i16>(BIT_PLACES + 16 * byte + 2 * k++, ctz(bits));

function keep(value: v128, sums: usize, units: usize): void {
  v128.store(sums, value);
  v128.store(units, i16x8.max_s(value, i16x8.splat(0)));
}

/** Update 64 `sums` by the pairs of addresses from `rows` to `end`: a row to add, and one to take away. */
export function swapRows(rows: usize, end: usize, column: usize, sums: usize, units: usize): void {
  let s0 = v128.load(sums);
  let s1 = v128.load(sums, 16);
  let s2 = v128.load(sums, 32);
  let s3 = v128.load(sums, 48);
  let s4 = v128.load(sums, 64);
  let s5 = v128.load(sums, 80);
  let s6 = v128.load(sums, 96);
  let s7 = v128.load(sums, 112);
  for (; rows < end; rows += 8) {
    const gained = load<usize>(rows) + column;
    const lost = load<usize>(rows, 4) + column;
    s0 = i16x8.add(s0, i16x8.sub(v128.load(gained), v128.load(lost)));
    s1 = i16x8.add(s1, i16x8.sub(v128.load(gained, 16), v128.load(lost, 16)));
    s2 = i16x8.add(s2, i16x8.sub(v128.load(gained, 32), v128.load(lost, 32)));
    s3 = i16x8.add(s3, i16x8.sub(v128.load(gained, 48), v128.load(lost, 48)));
    s4 = i16x8.add(s4, i16x8.sub(v128.load(gained, 64), v128.load(lost, 64)));
    s5 = i16x8.add(s5, i16x8.sub(v128.load(gained, 80), v128.load(lost, 80)));
    s6 = i16x8.add(s6, i16x8.sub(v128.load(gained, 96), v128.load(lost, 96)));
    s7 = i16x8.add(s7, i16x8.sub(v128.load(gained, 112), v128.load(lost, 112)));
  }
  keep(s0, sums, units);
  keep(s1, sums + 16, units + 16);
  keep(s2, sums + 32, units + 32);
  keep(s3, sums + 48, units + 48);
  keep(s4, sums + 64, units + 64);
  keep(s5, sums + 80, units + 80);
  keep(s6, sums + 96, units + 96);
  keep(s7, sums + 112, units + 112);
}

/** List the numbers of the positive units, and return how many there are. It writes 8 past the end. */
export function listActive(units: usize, width: i32, active: usize): i32 {
  let count = 0;
  let first = i16x8.splat(0);
  for (let unit = 0; unit < width; unit += 8) {
    const bits = i16x8.bitmask(i16x8.gt_s(v128.load(units + 2 * unit), i16x8.splat(0)));
    v128.store(active + 2 * count, i16x8.add(v128.load(BIT_PLACES + 16 * bits), first));
    count += popcnt(bits);
    first = i16x8.add(first, i16x8.splat(8));
  }
  return count;
}

function plusDot(sums: v128, woven: v128, pair: v128): v128 {
  return i32x4.add(sums, i32x4.dot_i16x8_s(woven, pair));
}

function plusLow(sums: v128, a: v128, b: v128, pair: v128): v128 {
  return plusDot(sums, i16x8.shuffle(a, b, 0, 8, 1, 9, 2, 10, 3, 11), pair);
}

function plusHigh(sums: v128, a: v128, b: v128, pair: v128): v128 {
  return plusDot(sums, i16x8.shuffle(a, b, 4, 12, 5, 13, 6, 14, 7, 15), pair);
}

function activate(low: v128, high: v128, shift: i32, units: usize): void {
  const narrowed = i16x8.narrow_i32x4_s(i32x4.shr_s(low, shift), i32x4.shr_s(high, shift));
  v128.store(units, i16x8.max_s(narrowed, i16x8.splat(0)));
}

/** 32 units of a wide layer. From `pairs` to `end`, each 12 bytes hold two rows' addresses and their inputs' values. */
export function sumSparse(pairs: usize, end: usize, column: usize, bias: usize, shift: i32, units: usize): void {
  let s0 = v128.load(bias);
  let s1 = v128.load(bias, 16);
  let s2 = v128.load(bias, 32);
  let s3 = v128.load(bias, 48);
  let s4 = v128.load(bias, 64);
  let s5 = v128.load(bias, 80);
  let s6 = v128.load(bias, 96);
  let s7 = v128.load(bias, 112);
  for (; pairs < end; pairs += 12) {
    const first = load<usize>(pairs) + column;
    const second = load<usize>(pairs, 4) + column;
    const pair = v128.load32_splat(pairs, 8);
    let a = v128.load(first);
    let b = v128.load(second);
    s0 = plusLow(s0, a, b, pair);
    s1 = plusHigh(s1, a, b, pair);
    a = v128.load(first, 16);
    b = v128.load(second, 16);
    s2 = plusLow(s2, a, b, pair);
    s3 = plusHigh(s3, a, b, pair);
    a = v128.load(first, 32);
    b = v128.load(second, 32);
    s4 = plusLow(s4, a, b, pair);
    s5 = plusHigh(s5, a, b, pair);
    a = v128.load(first, 48);
    b = v128.load(second, 48);
    s6 = plusLow(s6, a, b, pair);
    s7 = plusHigh(s7, a, b, pair);
  }
  activate(s0, s1, shift, units);
  activate(s2, s3, shift, units + 16);
  activate(s4, s5, shift, units + 32);
  activate(s6, s7, shift, units + 48);
}

/** 16 units of a narrow layer, whose rows are `stride` apart and hold two inputs' weights, woven together. */
export function sumDense(from: usize, end: usize, bias: usize, stride: usize, shift: i32, units: usize): void {
  let s0 = v128.load(bias);
  let s1 = v128.load(bias, 16);
  let s2 = v128.load(bias, 32);
  let s3 = v128.load(bias, 48);
  for (let row = bias + stride; from < end; from += 4, row += stride) {
    const pair = v128.load32_splat(from);
    s0 = plusDot(s0, v128.load(row), pair);
    s1 = plusDot(s1, v128.load(row, 16), pair);
    s2 = plusDot(s2, v128.load(row, 32), pair);
    s3 = plusDot(s3, v128.load(row, 48), pair);
  }
  activate(s0, s1, shift, units);
  activate(s2, s3, shift, units + 16);
}

/** Libraries' exponentials differ in their last bits, so this one is a cubic, squared again and again. */
function exponential(logits: v128): v128 {
  const small = f32x4.mul(f32x4.pmax(logits, f32x4.splat(LOWEST_LOGIT)), f32x4.splat(1 / f32(1 << SQUARINGS)));
  let power = f32x4.add(f32x4.mul(f32x4.splat(f32(1.0 / 6)), small), f32x4.splat(0.5));
  power = f32x4.add(f32x4.mul(power, small), f32x4.splat(1));
  power = f32x4.add(f32x4.mul(power, small), f32x4.splat(1));
  for (let k = 0; k < SQUARINGS; k++) power = f32x4.mul(power, power);
  return power;
}

function lanesOf(bits: i32): v128 {
  const each = i32x4(1, 2, 4, 8);
  return i32x4.eq(v128.and(i32x4.splat(bits), each), each);
}

/** The last layer, as six float32 chances. A logit's step is `unit`, and `possible` has a bit for each outcome. */
export function softMax(from: usize, end: usize, bias: usize, unit: f32, possible: i32, outcomes: usize): void {
  let low = v128.load(bias);
  let high = v128.load(bias, 16);
  for (let row = bias + 32; from < end; from += 4, row += 32) {
    const pair = v128.load32_splat(from);
    low = plusDot(low, v128.load(row), pair);
    high = plusDot(high, v128.load(row, 16), pair);
  }
  const lowLanes = lanesOf(possible);
  const highLanes = lanesOf(possible >> 4);
  low = v128.bitselect(f32x4.mul(f32x4.convert_i32x4_s(low), f32x4.splat(unit)), f32x4.splat(-1e6), lowLanes);
  high = v128.bitselect(f32x4.mul(f32x4.convert_i32x4_s(high), f32x4.splat(unit)), f32x4.splat(-1e6), highLanes);
  let largest = f32x4.pmax(low, high);
  largest = f32x4.pmax(largest, f32x4.shuffle(largest, largest, 2, 3, 0, 1));
  largest = f32x4.pmax(largest, f32x4.shuffle(largest, largest, 1, 0, 3, 2));
  low = v128.and(exponential(f32x4.sub(low, largest)), lowLanes);
  high = v128.and(exponential(f32x4.sub(high, largest)), highLanes);
  let total = f32x4.add(low, high);
  total = f32x4.add(total, f32x4.shuffle(total, total, 2, 3, 0, 1));
  total = f32x4.add(total, f32x4.shuffle(total, total, 1, 0, 3, 2));
  v128.store(outcomes, f32x4.div(low, total));
  v128.store64_lane(outcomes, f32x4.div(high, total), 0, 16);
}
