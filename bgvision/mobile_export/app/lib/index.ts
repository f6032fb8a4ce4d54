/** The library's whole public surface. It touches no DOM, so it runs in a worker. */
export { type RankedMove, rankMoves } from "./engine";
export { type Guess, guessGame } from "./guesses";
export { type Kit, loadKit } from "./kit";
export { legalMoves, type Move } from "./moves";
export { decodePhoto } from "./photo";
export { bottomSide, type Game, type Home, otherSide, placeOf, positionOf, type Side, toXgid } from "./position";
export { type Reading, readPhoto } from "./reader";
export type { Pixels } from "./views";
