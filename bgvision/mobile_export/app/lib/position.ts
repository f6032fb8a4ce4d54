/** The one place where a layout, as seen, becomes a position. */
import { range } from "./numbers";

export type Side = "light" | "dark";
export const HOMES = ["top-left", "top-right", "bottom-left", "bottom-right"] as const;
export type Home = (typeof HOMES)[number];
/** 26 signed counts from one side's view: 1 to 24 are its points, 25 its bar, and 0 the opponent's bar. */
export type Position = number[];

export interface Game {
  /** As in `Reading`. */
  layout: number[];
  lightHome: Home;
  onRoll: Side;
  dice: [number, number] | null;
}

export const otherSide = (side: Side): Side => (side === "light" ? "dark" : "light");
export const bottomSide = (lightHome: Home): Side => (lightHome.startsWith("bottom") ? "light" : "dark");
export const flipped = (position: Position): Position => position.map((_, point) => 0 - position[25 - point]);

/** The place of one of a side's points. */
export function placeOf(lightHome: Home, side: Side, point: number): number {
  if (point === 0 || point === 25) return (side === "light") === (point === 25) ? 24 : 25;
  const fromBottom = side === bottomSide(lightHome) ? point : 25 - point;
  const fromHomeEdge = fromBottom <= 12 ? fromBottom - 1 : 24 - fromBottom;
  return (fromBottom <= 12 ? 12 : 0) + (lightHome.endsWith("left") ? fromHomeEdge : 11 - fromHomeEdge);
}

export function positionOf({ layout, lightHome }: Pick<Game, "layout" | "lightHome">, side: Side): Position {
  return range(26).map((point) => 0 + (side === "light" ? 1 : -1) * layout[placeOf(lightHome, side, point)]);
}

/** For a money game with a centred cube. */
export function toXgid(game: Game): string {
  const bottom = bottomSide(game.lightHome);
  const board = positionOf(game, bottom).map((count) =>
    count ? String.fromCharCode((count > 0 ? 64 : 96) + Math.abs(count)) : "-",
  );
  return `XGID=${board.join("")}:0:0:${game.onRoll === bottom ? 1 : -1}:${game.dice?.join("") ?? "00"}:0:0:0:0:10`;
}
