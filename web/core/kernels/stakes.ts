/** The stakes in hand, as `src/engine/stakes.ts` describes them. */
import { mixed } from "./boards";

export const PRESENT: i32 = 0;
export const NO_DOUBLE: i32 = -1;
/** The bytes of one level's six float64s. */
export const LEVEL: i32 = 48;
/** Each is player × level × outcome, for at most 16 levels. */
export const PAYOFFS: usize = memory.data(2 * 16 * LEVEL, 16);
export const AIMS: usize = memory.data(2 * 16 * LEVEL, 16);
const KEYS: usize = memory.data(16, 8);

export let levels: i32 = 0;
export let aimLevels: i32 = 0;
let beaverLevels: i32 = 0;
let doubles: i32 = 0;

export function payoffs(player: i32, level: i32): usize {
  return PAYOFFS + LEVEL * (levels * player + level);
}

export function aims(player: i32, level: i32): usize {
  return AIMS + LEVEL * (aimLevels * player + level);
}

/** Once PAYOFFS and AIMS are filled. `mayDouble` has a bit for each level, and player 1's begin at bit 16. */
export function setStakes(payoffRows: i32, aimRows: i32, beavers: i32, mayDouble: i32): void {
  levels = payoffRows;
  aimLevels = aimRows;
  beaverLevels = beavers;
  doubles = mayDouble;
  for (let player = 0; player < 2; player++) {
    let key: u64 = 0;
    for (let at = aims(player, 0); at < aims(player + 1, 0); at += 8) key = mixed(key + load<u64>(at));
    store<u64>(KEYS + 8 * player, key);
  }
}

/** A hash of the player's aims, which are all that a shortlist of plays depends on. */
export function aimsKey(player: i32): u64 {
  return load<u64>(KEYS + 8 * player);
}

export function mayDouble(player: i32, level: i32): bool {
  return bool((doubles >> (16 * player + level)) & 1);
}

export function levelOf(cube: i32): i32 {
  return (cube + 1) >> 1;
}

/** The cube state once `player` has doubled and been taken, or NO_DOUBLE if they can't. */
export function doubledState(player: i32, cube: i32): i32 {
  const level = levelOf(cube);
  const owned = cube === PRESENT || cube === 2 * level - 1 + player;
  return owned && mayDouble(player, level) ? 2 * level + 2 - player : NO_DOUBLE;
}

/** The doubler's equity once the taker has beavered, if they may and should. */
export function afterTake(cube: i32, taken: f64): f64 {
  return taken < 0 && levelOf(cube) < beaverLevels ? 2 * taken : taken;
}
