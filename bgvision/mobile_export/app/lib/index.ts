/** The library's whole public surface. It touches no DOM, so it runs in a worker. */

export { type Advice, advise, type CubeAction, DEFAULT_DEPTH, judgePlay, type Play, type Played } from "./advice";
export { type RankedMove, rankMoves } from "./engine";
export { KitError } from "./errors";
export { type Guess, guessGame } from "./guesses";
export { parseId } from "./ids";
export { type Kit, loadKit } from "./kit";
export { type EngineKit, loadEngine } from "./kit-files";
export { legalMoves, type Move } from "./moves";
export { decodePhoto } from "./photo";
export {
  bottomSide,
  type Game,
  gameOf,
  type Home,
  otherSide,
  placeOf,
  positionOf,
  type Side,
  type Stakes,
  stateOf,
  toXgid,
} from "./position";
export { readPhoto, trackBoard } from "./reader";
export type { GameState } from "./state";
export type { Colour, Cube, Die, Flaw, Halves, Pixels, Point, Quad, Reading, Tracked } from "./types";
