/** A ReLU net over sparse inputs, with a softmax over the outcomes that are still possible. */
import { type Board, moversRearmost } from "./boards";
import { encode } from "./encoding";
import { asIntegers, BLOCK, type Kernels, newKernels, roundedUp } from "./kernels";

interface Layer {
  /** The address of its blocks of units. Each has a row of weights for each input, then one of biases. */
  weights: number;
  inputs: number;
  width: number;
}

export interface Net {
  layers: Layer[];
  sumRows: Kernels["sumRows"];
  /** The non-zero inputs of the layer in hand, and its sums. */
  indices: Int32Array;
  values: Float32Array;
  sums: Float32Array;
}

/** `flat` has each layer's weights, inputs × outputs, and then its biases. */
export function buildNet(flat: Float32Array, sizes: number[]): Net {
  const widest = Math.max(...sizes) + BLOCK;
  const lengths = sizes.slice(1).map((width, layer) => (sizes[layer] + 1) * roundedUp(width, BLOCK));
  const [{ sumRows }, [indices, values, sums, ...blocks]] = newKernels([widest, widest, widest, ...lengths]);
  let next = 0;
  const layers = blocks.map((weights, layer) => {
    const [inputs, width] = sizes.slice(layer);
    for (let row = 0; row <= inputs; row++)
      for (let unit = 0; unit < width; unit++)
        weights[(unit - (unit % BLOCK)) * (inputs + 1) + row * BLOCK + (unit % BLOCK)] = flat[next++];
    return { weights: weights.byteOffset, inputs, width };
  });
  return { layers, sumRows, indices: asIntegers(indices), values, sums };
}

/** The loss for the player on roll, once the other has borne off. */
export function finished(board: Board, outcomes: Float32Array): void {
  let left = 0;
  for (let point = 1; point < 26; point++) left += board[point];
  outcomes.fill(0);
  outcomes[left < 15 ? 3 : moversRearmost(board) > 18 ? 5 : 4] = 1;
}

function sumLayer({ sumRows, indices, values, sums }: Net, { weights, inputs, width }: Layer, active: number): void {
  indices[active] = inputs;
  values[active] = 1;
  for (let unit = 0; unit < width; unit += BLOCK)
    sumRows(
      weights + 4 * unit * (inputs + 1),
      indices.byteOffset,
      values.byteOffset,
      active + 1,
      sums.byteOffset + 4 * unit,
    );
}

/** Keep the positive sums as the next layer's inputs, and count them. */
function activate({ indices, values, sums }: Net, width: number): number {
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
  const { layers, indices, values, sums } = net;
  sumLayer(net, layers[0], encode(board, indices, values, outcomes));
  for (let layer = 1; layer < layers.length; layer++) sumLayer(net, layers[layer], activate(net, layers[layer].inputs));
  let largest = sums[0];
  for (let outcome = 0; outcome < 6; outcome++) if (outcomes[outcome] > 0) largest = Math.max(largest, sums[outcome]);
  let total = 0;
  for (let outcome = 0; outcome < 6; outcome++) {
    if (outcomes[outcome] > 0) outcomes[outcome] = Math.exp(sums[outcome] - largest);
    total += outcomes[outcome];
  }
  for (let outcome = 0; outcome < 6; outcome++) outcomes[outcome] /= total;
}
