/** An integer ReLU net, laid out as `bgvision/engine/nets/net.py` describes. */
import { copyBoard, WIDTH } from "./boards";
import { describe } from "./encoding";
import { listActive, softMax, sumDense, sumSparse, swapRows } from "./vectors";

const HEADER: i32 = 32;
const MAX_LAYER: i32 = 1024;
const NARROW: i32 = 32;
const SLOT_VALUES: i32 = 32;
const UNIT_PLACES: i32 = 9;
/** A net's memory holds the slots of the last board that it saw, and from here on its sums. */
const SUMS: i32 = 64;
export const MEMORY_BYTES: i32 = SUMS + 2 * MAX_LAYER;

const SLOTS: usize = memory.data(WIDTH, 16);
const ROWS: usize = memory.data(8 * WIDTH, 16);
/** Two layers' worth, which take turns. */
const UNITS: usize = memory.data(4 * MAX_LAYER, 64);
const ACTIVE: usize = memory.data(2 * MAX_LAYER + 32, 16);
const PAIRS: usize = memory.data(6 * MAX_LAYER, 16);

function header(net: usize, index: i32): i32 {
  return load<i16>(net + 2 * index);
}

/** Updated from the last board's, which is usually a sibling's and differs in a few slots. */
function firstLayer(net: usize, last: usize): void {
  const bytes = 2 * header(net, 1);
  const high = i8x16.bitmask(i8x16.eq(v128.load(SLOTS, 16), v128.load(last, 16)));
  let end = ROWS;
  for (let changed = ~(i8x16.bitmask(i8x16.eq(v128.load(SLOTS), v128.load(last))) | (high << 16)); changed; end += 8) {
    const slot = ctz(changed);
    const first = net + 2 * HEADER + bytes * SLOT_VALUES * slot;
    changed &= changed - 1;
    store<usize>(end, first + bytes * (i32(load<u8>(SLOTS + slot)) & (SLOT_VALUES - 1)));
    store<usize>(end, first + bytes * (i32(load<u8>(last + slot)) & (SLOT_VALUES - 1)), 4);
  }
  copyBoard(SLOTS, last);
  for (let column = 0; column < bytes; column += 128) swapRows(ROWS, end, column, last + SUMS + column, UNITS + column);
}

/** Three in four inputs are zero, so only the others' rows are read. */
function wideLayer(from: usize, inputs: i32, bias: usize, width: i32, shift: i32, to: usize): void {
  const count = listActive(from, inputs, ACTIVE);
  let end = PAIRS;
  store<u16>(ACTIVE + 2 * count, 0);
  for (let k = 0; k < count; k += 2, end += 12) {
    const first = i32(load<u16>(ACTIVE + 2 * k));
    const second = i32(load<u16>(ACTIVE + 2 * k, 2));
    store<usize>(end, bias + 2 * width * (2 + first));
    store<usize>(end, bias + 2 * width * (2 + second), 4);
    store<i32>(end, i32(load<u16>(from + 2 * first)) | (i32(load<u16>(from + 2 * second)) << 16), 8);
  }
  if (count & 1) store<i16>(end - 2, 0);
  for (let unit = 0; unit < width; unit += 32) sumSparse(PAIRS, end, 2 * unit, bias + 4 * unit, shift, to + 2 * unit);
}

/** The six outcomes' chances for the player on roll, in a game that is not over. */
export function forward(net: usize, last: usize, board: usize, outcomes: usize): void {
  const possible = describe(board, SLOTS);
  const layers = header(net, 0);
  let inputs = header(net, 1);
  let bias = net + 2 * (HEADER + WIDTH * SLOT_VALUES * inputs);
  let from = UNITS;
  firstLayer(net, last);
  for (let layer = 1; layer < layers - 1; layer++) {
    const width = header(net, 2 * layer + 1);
    const shift = header(net, 2 * layer + 2) - UNIT_PLACES;
    const to = UNITS + 2 * MAX_LAYER * (layer & 1);
    if (width > NARROW) wideLayer(from, inputs, bias, width, shift, to);
    else
      for (let unit = 0; unit < width; unit += 16)
        sumDense(from, from + 2 * inputs, bias + 4 * unit, 4 * width, shift, to + 2 * unit);
    bias += 2 * (2 + inputs) * width;
    inputs = width;
    from = to;
  }
  softMax(from, from + 2 * inputs, bias, 1 / f32(1 << header(net, 2 * layers)), possible, outcomes);
}
