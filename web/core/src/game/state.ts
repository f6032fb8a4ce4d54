/** A position with its turn, dice, cube and score, as an ID holds it. It mirrors Python's `GameState`. */
import { sum } from "../numbers";

export const CHECKERS_A_SIDE = 15;
export const LARGEST_CUBE_LOG = 15;
export const LARGEST_SCORE = 32767;
/** The two seats, numbered as an XGID numbers them, and the owner of a centred cube. */
export const [BOTTOM, TOP, CENTRE] = [1, -1, 0];

/** 26 signed counts from one side's view: 1 to 24 are its points, 25 its bar, and 0 the opponent's bar. */
export type Position = number[];
export type Dice = [number, number];
/** A double, beaver or raccoon that awaits its answer. */
export type Offer = "D" | "B" | "R";

export interface Rules {
  /** 0 for money. */
  readonly matchLength: number;
  readonly crawford: boolean;
  readonly jacoby: boolean;
  readonly beavers: boolean;
  readonly largestCubeLog: number;
}

export interface GameState extends Rules {
  /** From the bottom player's side, whoever is on roll. */
  readonly board: Position;
  readonly turn: number;
  readonly dice: Dice | null;
  readonly offer: Offer | null;
  readonly cube: number;
  readonly cubeOwner: number;
  readonly bottomScore: number;
  readonly topScore: number;
}

export const MONEY_RULES: Rules = {
  matchLength: 0,
  crawford: false,
  jacoby: false,
  beavers: false,
  largestCubeLog: 10,
};

export const START: Position = [0, -2, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, -5, 5, 0, 0, 0, -3, 0, -5, 0, 0, 0, 0, 2, 0];

export const flipped = (position: Position): Position => position.map((_, point) => 0 - position[25 - point]);
export const checkersOf = (position: Position): number => sum(position.filter((count) => count > 0));
export const pipsOf = (position: Position): number => sum(position.map((count, point) => Math.max(0, count) * point));

/** From the side of the player on roll. */
export const moversPosition = ({ board, turn }: GameState): Position => (turn === BOTTOM ? board : flipped(board));

/** The points that a player still needs to win the match. */
export const away = (state: GameState, seat: number): number =>
  state.matchLength - (seat === BOTTOM ? state.bottomScore : state.topScore);

/** The state after a play; `result` is still from the mover's side. */
export function stateAfter(state: GameState, result: Position): GameState {
  return { ...state, board: state.turn === BOTTOM ? result : flipped(result), turn: -state.turn, dice: null };
}

/** The reason that the player on roll cannot double, if there is one. */
export function whyNoDouble(state: GameState): string | null {
  if (state.cubeOwner === -state.turn) return "the opponent owns the cube";
  if (state.crawford) return "this is the Crawford game";
  if (state.matchLength && away(state, state.turn) <= state.cube) return "the cube is dead at this score";
  if (state.largestCubeLog && state.cube >= 2 ** state.largestCubeLog) return "the cube is at its limit";
  return null;
}

/** Why no game could be in this state, if none could. */
export function whyImpossible(state: GameState): string | null {
  const sides = { bottom: state.board, top: flipped(state.board) };
  for (const [name, side] of Object.entries(sides)) {
    const count = checkersOf(side);
    if (count > CHECKERS_A_SIDE) return `the board gives the ${name} player ${count} checkers, more than 15`;
    if (side[0] > 0) return `the board puts the ${name} player's checkers on the other's bar`;
  }
  if (state.dice?.some((die) => die < 1 || die > 6))
    return `the dice are ${state.dice.join(" and ")}, but a die shows 1 to 6`;
  const lead = Math.max(state.bottomScore, state.topScore);
  if (state.matchLength && lead >= state.matchLength)
    return `a score of ${lead} has already won a match to ${state.matchLength}`;
  if (state.crawford && lead !== state.matchLength - 1)
    return "the Crawford game is set, but neither player is one point from winning a match";
  if (state.crawford && state.cube > 1) return "the cube is turned in the Crawford game, which has no doubling";
  return null;
}
