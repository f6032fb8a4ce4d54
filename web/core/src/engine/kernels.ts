/** The WebAssembly that is compiled from `kernels/`, whose files say what each function does. */
import ASSEMBLED from "./kernels-assembled";

const [PAGE_BYTES, CACHE_LINE] = [2 ** 16, 64];

/** In bytes. */
export type Address = number;
type Constants = "AIMS" | "BOARD" | "BOARDS" | "CUBES" | "DICE" | "EFFICIENCIES" | "MEAN" | "MOST_PLIES";

export interface Kernels
  extends Record<Constants | "PASSED" | "PAYOFFS" | "RESULTS" | "VALUE" | "FREE", { value: number }> {
  memory: WebAssembly.Memory;
  setEvaluator(main: Address, pruning: Address, bearoff: Address): void;
  setPruning(width: number, margin: number, tie: number): void;
  setStakes(levels: number, aimLevels: number, beaverLevels: number, mayDouble: number): void;
  doubledState(player: number, cube: number): number;
  afterTake(cube: number, taken: number): number;
  replies(board: Address, roll: number): number;
  home(board: Address, opponent: boolean): number;
  roughChances(row: number): Address;
  evaluateValue(player: number, board: Address, value: Address): void;
  decideAndTurn(player: number, value: Address): void;
  lookAhead(player: number, board: Address, width: number): void;
  best(roll: number, column: number): number;
  candidateBoard(roll: number, candidate: number): Address;
  candidateValue(roll: number, candidate: number): Address;
  playOut(player: number, board: Address, plies: number, branches: number): void;
  meanOfBest(rows: Address, width: number, plays: Address, starts: Address, mean: Address): void;
}

let compiled: WebAssembly.Module | undefined;

export const roundedUp = (count: number, unit: number): number => Math.ceil(count / unit) * unit;

/** Kernels with a memory of their own, which never grows again, and in it a room of zeros for each size in bytes. */
export function newKernels(sizes: number[]): [Kernels, Address[]] {
  compiled ??= new WebAssembly.Module(Uint8Array.from(atob(ASSEMBLED), (byte) => byte.charCodeAt(0)));
  const kernels = new WebAssembly.Instance(compiled).exports as unknown as Kernels;
  let end = kernels.FREE.value;
  const rooms = sizes.map((size) => {
    end = roundedUp(end, CACHE_LINE) + size;
    return end - size;
  });
  kernels.memory.grow(Math.max(0, Math.ceil((end - kernels.memory.buffer.byteLength) / PAGE_BYTES)));
  return [kernels, rooms];
}
