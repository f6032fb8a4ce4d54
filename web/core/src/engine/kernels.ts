/** The SIMD loops of `kernels.wat`. They are for speed only: plain loops made a search several times slower. */
import { sum } from "../numbers";
import ASSEMBLED from "./kernels-assembled";

/** The floats in a row of `sumRows`, and in a vector. */
export const [BLOCK, LANES] = [32, 4];
const [PAGE_BYTES, CACHE_LINE_WORDS] = [2 ** 16, 16];

/** The `byteOffset` of an array that `newKernels` gave. */
type Address = number;

export interface Kernels {
  /** Sum the rows that `count` indices name, each times its value. There must be at least one. */
  sumRows(rows: Address, indices: Address, values: Address, count: number, sums: Address): void;
  /**
   * For each of `width` columns, a multiple of LANES: the mean over the 21 rolls of the highest row that a roll can be
   * played to. Roll r's rows are `plays[starts[r]]` up to the next start, and there must be at least one.
   */
  meanOfBest(rows: Address, width: number, plays: Address, starts: Address, chances: Address, mean: Address): void;
}

let compiled: WebAssembly.Module | undefined;

export const roundedUp = (count: number, unit: number): number => Math.ceil(count / unit) * unit;

export const asIntegers = ({ buffer, byteOffset, length }: Float32Array) => new Int32Array(buffer, byteOffset, length);

/** Kernels with a memory of their own, and in it an array of zeros for each length. */
export function newKernels(lengths: number[]): [Kernels, Float32Array[]] {
  const rooms = lengths.map((length) => 4 * roundedUp(length, CACHE_LINE_WORDS));
  const pages = Math.ceil(sum(rooms) / PAGE_BYTES);
  const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
  compiled ??= new WebAssembly.Module(Uint8Array.from(atob(ASSEMBLED), (byte) => byte.charCodeAt(0)));
  const { exports } = new WebAssembly.Instance(compiled, { host: { memory } });
  const arrays = lengths.map((length, k) => new Float32Array(memory.buffer, sum(rooms.slice(0, k)), length));
  return [exports as unknown as Kernels, arrays];
}
