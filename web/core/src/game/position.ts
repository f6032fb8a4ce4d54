/** The one place where a game as seen, with light and dark sides, becomes a position or a state, and back. */
import { range } from "../numbers";
import {
  BOTTOM,
  CENTRE,
  type Dice,
  type GameState,
  MONEY_RULES,
  type Offer,
  type Position,
  type Rules,
  TOP,
} from "./state";
import { xgidOf } from "./xgid";

export { flipped, type Position } from "./state";

export const SIDES = ["light", "dark"] as const;
export type Side = (typeof SIDES)[number];
export const HOMES = ["top-left", "top-right", "bottom-left", "bottom-right"] as const;
export type Home = (typeof HOMES)[number];

export interface Stakes extends Rules {
  readonly score: Record<Side, number>;
}

export interface Game {
  /** As in `Reading`. */
  layout: number[];
  lightHome: Home;
  onRoll: Side;
  dice: Dice | null;
  /** Centred at 1 unless given. */
  cube?: { value: number; owner: Side | null };
  /** A money game without the Jacoby rule unless given. */
  stakes?: Stakes;
  offer?: Offer | null;
}

export const CENTRED: Required<Game>["cube"] = { value: 1, owner: null };
export const MONEY: Stakes = { ...MONEY_RULES, score: { light: 0, dark: 0 } };

export const otherSide = (side: Side): Side => (side === "light" ? "dark" : "light");
/** The sign of a side's counts in a layout. */
export const signOf = (side: Side): number => (side === "light" ? 1 : -1);
export const bottomSide = (lightHome: Home): Side => (lightHome.startsWith("bottom") ? "light" : "dark");

/** The place of one of a side's points. */
export function placeOf(lightHome: Home, side: Side, point: number): number {
  if (point === 0 || point === 25) return (side === "light") === (point === 25) ? 24 : 25;
  const fromBottom = side === bottomSide(lightHome) ? point : 25 - point;
  const fromHomeEdge = fromBottom <= 12 ? fromBottom - 1 : 24 - fromBottom;
  return (fromBottom <= 12 ? 12 : 0) + (lightHome.endsWith("left") ? fromHomeEdge : 11 - fromHomeEdge);
}

/** A side's number for a place. */
export const pointOf = (lightHome: Home, side: Side, place: number): number =>
  range(26).findIndex((point) => placeOf(lightHome, side, point) === place);

export function positionOf({ layout, lightHome }: Pick<Game, "layout" | "lightHome">, side: Side): Position {
  return range(26).map((point) => 0 + signOf(side) * layout[placeOf(lightHome, side, point)]);
}

export function layoutOf(position: Position, lightHome: Home, side: Side): number[] {
  return range(26).map((place) => 0 + signOf(side) * position[pointOf(lightHome, side, place)]);
}

/** Its bottom player is the side whose home is in the bottom row. */
export function stateOf(game: Game): GameState {
  const { cube = CENTRED, stakes: { score, ...rules } = MONEY, offer = null, dice } = game;
  const bottom = bottomSide(game.lightHome);
  const seat = (side: Side) => (side === bottom ? BOTTOM : TOP);
  return {
    ...rules,
    board: positionOf(game, bottom),
    turn: seat(game.onRoll),
    dice,
    offer,
    cube: cube.value,
    cubeOwner: cube.owner ? seat(cube.owner) : CENTRE,
    bottomScore: score[bottom],
    topScore: score[otherSide(bottom)],
  };
}

/** The inverse of `stateOf`. Unless told otherwise, light is the bottom player, and bears off on the right. */
export function gameOf(state: GameState, lightHome: Home = "bottom-right"): Required<Game> {
  const { board, turn, dice, offer, cube, cubeOwner, bottomScore, topScore, ...rules } = state;
  const bottom = bottomSide(lightHome);
  const side = (seat: number): Side => (seat === BOTTOM ? bottom : otherSide(bottom));
  const scoreOf = (of: Side) => (of === bottom ? bottomScore : topScore);
  return {
    layout: layoutOf(board, lightHome, bottom),
    lightHome,
    onRoll: side(turn),
    dice,
    offer,
    cube: { value: cube, owner: cubeOwner === CENTRE ? null : side(cubeOwner) },
    stakes: { ...rules, score: { light: scoreOf("light"), dark: scoreOf("dark") } },
  };
}

export const toXgid = (game: Game): string => xgidOf(stateOf(game));
