/** The library's whole public surface. It touches no DOM, so it runs in a worker. */
export * from "./engine/index";
export { KitError } from "./errors";
export { parseId } from "./game/ids";
export * from "./game/moves";
export * from "./game/position";
export * from "./game/state";
export { xgidOf } from "./game/xgid";
export { argmax, range, sum } from "./numbers";
export { type Guess, gameSeen, guessGame } from "./reader/guesses";
export { type Kit, loadKit } from "./reader/kit";
export * from "./reader/layout-doubts";
export { decodePhoto } from "./reader/photo";
export { findBoard, readAt, readPhoto, trackBoard } from "./reader/reader";
export * from "./reader/side-names";
export type * from "./reader/types";
