/**
 * The engine's inner loops, in AssemblyScript: TypeScript with machine types, compiled to WebAssembly with SIMD.
 * Each file follows its namesake in `bgvision/engine`, operation for operation, so that the two agree to the bit.
 * `src/engine/kernels.ts` describes these exports. After a change, run `npm run kernels` in web/.
 */
import { WIDTH } from "./boards";
import { VALUE_BYTES } from "./cube";

export { home } from "./bearoff";
export { BOARDS, replies } from "./boards";
export { decideAndTurn, EFFICIENCIES } from "./cube";
export { setEvaluator } from "./evaluator";
export {
  best,
  candidateBoard,
  candidateValue,
  evaluateValue,
  lookAhead,
  MEAN,
  roughChances,
  setPruning,
} from "./lookahead";
export { CUBES, DICE, MOST_PLIES, PASSED, playOut, RESULTS } from "./playout";
export { meanOfBest } from "./short-bearoff";
export { AIMS, afterTake, doubledState, PAYOFFS, setStakes } from "./stakes";

export const BOARD: usize = memory.data(WIDTH, 16);
export const VALUE: usize = memory.data(VALUE_BYTES, 16);
/** Where the memory that the kernels leave alone begins. */
export const FREE: usize = __heap_base;
