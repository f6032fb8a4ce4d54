/** Static evaluation: a finished game, the bear-off table or a net. The main net's answers are kept. */
import { bearoffOutcomes } from "./bearoff";
import { boardKey, count, moversRearmost, opponentsRearmost } from "./boards";
import { forward, MEMORY_BYTES } from "./net";

const CACHE_ENTRIES: i32 = 1 << 16;
/** Each is a key and then six float32s. */
const CACHE: usize = memory.data(32 * CACHE_ENTRIES, 64);
const MEMORY: usize = memory.data(MEMORY_BYTES, 64);
const PRUNING_MEMORY: usize = memory.data(MEMORY_BYTES, 64);

let net: usize = 0;
let pruningNet: usize = 0;
let bearoff: usize = 0;

export function setEvaluator(main: usize, pruning: usize, table: usize): void {
  net = main;
  pruningNet = pruning;
  bearoff = table;
}

/** The loss for the player on roll, once the other has borne off. */
function finished(board: usize, outcomes: usize): void {
  let left = 0;
  for (let point = 1; point < 26; point++) left += count(board, point);
  store<f32>(outcomes + 4 * (left < 15 ? 3 : moversRearmost(board) > 18 ? 5 : 4), 1);
}

/** The six outcomes' float32 chances for the player on roll. `rough` asks the small net, which only prunes. */
export function evaluate(board: usize, outcomes: usize, rough: bool): void {
  const opponent = opponentsRearmost(board);
  if (opponent === 0 || (opponent <= 6 && moversRearmost(board) <= 6)) {
    v128.store(outcomes, f32x4.splat(0));
    store<u64>(outcomes, 0, 16);
    if (opponent) bearoffOutcomes(bearoff, board, outcomes);
    else finished(board, outcomes);
  } else if (rough) forward(pruningNet, PRUNING_MEMORY, board, outcomes);
  else {
    const key = boardKey(board);
    const entry = CACHE + 32 * (i32(key) & (CACHE_ENTRIES - 1));
    if (load<u64>(entry) !== key) forward(net, MEMORY, board, entry + 8);
    store<u64>(entry, key);
    v128.store(outcomes, v128.load(entry, 8));
    store<u64>(outcomes, load<u64>(entry, 24), 16);
  }
}
