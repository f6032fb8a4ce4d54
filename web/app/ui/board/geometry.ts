/** Where things lie on the diagram, and in a view of the photo. */
import { bottomSide, type Point, type Side } from "bgvision-kit";
import type { FullGame } from "../model/entry";

export const [WIDTH, HEIGHT] = [600, 428];
export const [PITCH, CHECKER, BORDER] = [40, 35, 22];
export const MIDDLE = [WIDTH / 2, HEIGHT / 2];
/** A taller stack shows its count on the last checker. */
export const TALLEST = 5;

/** 1 for the side whose home is in the bottom row, else -1. */
export const endOf = (game: FullGame, side: Side): number => (side === bottomSide(game.lightHome) ? 1 : -1);

/** A checker on the bar waits at the end where it will enter. */
export function isUpper(game: FullGame, place: number): boolean {
  return place < 24 ? place < 12 : endOf(game, place === 24 ? "light" : "dark") > 0;
}

export function spotOf(game: FullGame, place: number, height: number): Point {
  const along = (Math.min(height, TALLEST - 1) + 0.5) * CHECKER;
  if (place >= 24) return [MIDDLE[0], MIDDLE[1] + (along + 17) * (isUpper(game, place) ? -1 : 1)];
  const column = place % 12;
  return [MIDDLE[0] + (column - (column < 6 ? 6 : 5)) * PITCH, place < 12 ? BORDER + along : HEIGHT - BORDER - along];
}

/** The trays are beside the home boards, and the cube is across from them. */
export const marginX = (game: FullGame, holds: "trays" | "cube"): number =>
  game.lightHome.endsWith("left") === (holds === "trays") ? PITCH / 2 : WIDTH - PITCH / 2;

export const traySpot = (game: FullGame, side: Side): Point => [
  marginX(game, "trays"),
  MIDDLE[1] + 110 * endOf(game, side),
];

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** With a margin on each side, as a share of the longer one. */
export function boxAround(points: Point[], margin: number): Box {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  const [width, height] = [Math.max(...xs) - x, Math.max(...ys) - y];
  const pad = margin * Math.max(width, height);
  return { x: x - pad, y: y - pad, width: width + 2 * pad, height: height + 2 * pad };
}

export const viewBoxOf = ({ x, y, width, height }: Box): string => `${x} ${y} ${width} ${height}`;
