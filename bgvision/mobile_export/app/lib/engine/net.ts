/** A ReLU net over sparse inputs, with a softmax over the outcomes that are still possible. */
import { type Board, moversRearmost } from "./boards";
import { encode } from "./encoding";

const MAX_LAYER = 1024;
/** So many of a layer's sums are made at once, in registers. */
const LANES = 8;

interface Layer {
  /** For each block of LANES units: a row of weights for each input, then one of biases. Spare lanes hold zeros. */
  weights: Float32Array;
  inputs: number;
  width: number;
}
export type Net = Layer[];

const indices = new Int32Array(MAX_LAYER);
const values = new Float64Array(MAX_LAYER);
const sums = new Float64Array(MAX_LAYER);

/** `flat` has each layer's weights, inputs × outputs, and then its biases. */
export function buildNet(flat: Float32Array, sizes: number[]): Net {
  let next = 0;
  return sizes.slice(1).map((width, layer) => {
    const inputs = sizes[layer];
    const weights = new Float32Array((inputs + 1) * Math.ceil(width / LANES) * LANES);
    for (let row = 0; row <= inputs; row++)
      for (let unit = 0; unit < width; unit++)
        weights[(unit - (unit % LANES)) * (inputs + 1) + row * LANES + (unit % LANES)] = flat[next++];
    return { weights, inputs, width };
  });
}

/** The loss for the player on roll, once the other has borne off. */
export function finished(board: Board, outcomes: Float32Array): void {
  let left = 0;
  for (let point = 1; point < 26; point++) left += board[point];
  outcomes.fill(0);
  outcomes[left < 15 ? 3 : moversRearmost(board) > 18 ? 5 : 4] = 1;
}

/** Most of a search's time is spent here. */
function sumLayer({ weights, inputs, width }: Layer, active: number): void {
  for (let unit = 0; unit < width; unit += LANES) {
    const block = unit * (inputs + 1);
    const bias = block + inputs * LANES;
    let s0 = weights[bias];
    let s1 = weights[bias + 1];
    let s2 = weights[bias + 2];
    let s3 = weights[bias + 3];
    let s4 = weights[bias + 4];
    let s5 = weights[bias + 5];
    let s6 = weights[bias + 6];
    let s7 = weights[bias + 7];
    for (let k = 0; k < active; k++) {
      const row = block + indices[k] * LANES;
      const value = values[k];
      s0 += value * weights[row];
      s1 += value * weights[row + 1];
      s2 += value * weights[row + 2];
      s3 += value * weights[row + 3];
      s4 += value * weights[row + 4];
      s5 += value * weights[row + 5];
      s6 += value * weights[row + 6];
      s7 += value * weights[row + 7];
    }
    sums[unit] = s0;
    sums[unit + 1] = s1;
    sums[unit + 2] = s2;
    sums[unit + 3] = s3;
    sums[unit + 4] = s4;
    sums[unit + 5] = s5;
    sums[unit + 6] = s6;
    sums[unit + 7] = s7;
  }
}

/** Keep the positive sums as the next layer's inputs, and count them. */
function activate(width: number): number {
  let active = 0;
  for (let unit = 0; unit < width; unit++) {
    // Always written and only sometimes kept, since a branch would often be mispredicted.
    indices[active] = unit;
    values[active] = sums[unit];
    active += +(sums[unit] > 0);
  }
  return active;
}

/** The six outcomes' chances for the player on roll, in a game that is not over. */
export function forward(net: Net, board: Board, outcomes: Float32Array): void {
  sumLayer(net[0], encode(board, indices, values, outcomes));
  for (let layer = 1; layer < net.length; layer++) sumLayer(net[layer], activate(net[layer].inputs));
  let largest = sums[0];
  for (let outcome = 0; outcome < 6; outcome++) if (outcomes[outcome] > 0) largest = Math.max(largest, sums[outcome]);
  let total = 0;
  for (let outcome = 0; outcome < 6; outcome++) {
    if (outcomes[outcome] > 0) outcomes[outcome] = Math.exp(sums[outcome] - largest);
    total += outcomes[outcome];
  }
  for (let outcome = 0; outcome < 6; outcome++) outcomes[outcome] /= total;
}
