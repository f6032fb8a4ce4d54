/** Points are [x, y] with pixel centres at whole numbers. Quads run top-left, top-right, bottom-right, bottom-left. */
import { range, solve, weightedMean } from "./numbers";

export type Point = number[];
export type Quad = Point[];
/** The left half, then the right. */
export type Halves = Quad[];
/** 3 × 3, row by row. */
export type Matrix = number[];
/** Two vectors. */
export type Axes = Point[];

export const MIRRORED = [1, 0, 3, 2];
export const UPSIDE_DOWN = [3, 2, 1, 0];
export const reorder = (quad: Quad, order: number[]): Quad => order.map((index) => quad[index]);
export const minus = (a: Point, b: Point): Point => [a[0] - b[0], a[1] - b[1]];
export const cross = (a: Point, b: Point): number => a[0] * b[1] - a[1] * b[0];
export const length = (vector: Point): number => Math.hypot(vector[0], vector[1]);
export const along = ([first, second]: Axes, x: number, y: number): Point =>
  range(2).map((k) => x * first[k] + y * second[k]);
export const scaled = (axes: Axes, x: number, y: number): Axes => [along(axes, x, 0), along(axes, 0, y)];
export const turned = (axes: Axes, angle: number): Axes => [
  along(axes, Math.cos(angle), Math.sin(angle)),
  along(axes, -Math.sin(angle), Math.cos(angle)),
];
export const centreOf = (points: Point[]): Point =>
  weightedMean(
    points,
    points.map(() => 1),
  );
export const outerCorners = ([left, right]: Halves): Quad => [left[0], right[1], right[2], left[3]];

export function rectangle(left: number, top: number, width: number, height: number): Quad {
  return [
    [left, top],
    [left + width, top],
    [left + width, top + height],
    [left, top + height],
  ];
}

export const UNIT_SQUARE = rectangle(0, 0, 1, 1);

export function homography(source: Quad, target: Quad): Matrix {
  const rows = source.flatMap(([x, y], k) => {
    const [u, v] = target[k];
    return [
      [x, y, 1, 0, 0, 0, -u * x, -u * y, u],
      [0, 0, 0, x, y, 1, -v * x, -v * y, v],
    ];
  });
  return [...solve(rows), 1];
}

export function apply(m: Matrix, [x, y]: Point): Point {
  const w = m[6] * x + m[7] * y + m[8];
  return [(m[0] * x + m[1] * y + m[2]) / w, (m[3] * x + m[4] * y + m[5]) / w];
}

/** The inverse up to scale, which is all that a homography needs. */
export function inverse([a, b, c, d, e, f, g, h, i]: Matrix): Matrix {
  return [
    e * i - f * h,
    c * h - b * i,
    b * f - c * e,
    f * g - d * i,
    a * i - c * g,
    c * d - a * f,
    d * h - e * g,
    b * g - a * h,
    a * e - b * d,
  ];
}

/** Where steps of the given width and height at a point lead, after the matrix. */
export function mappedAxes(matrix: Matrix, [x, y]: Point, width = 1, height = 1): Axes {
  const origin = apply(matrix, [x, y]);
  return [minus(apply(matrix, [x + width, y]), origin), minus(apply(matrix, [x, y + height]), origin)];
}

/** The length of an offset, in units of the axes. */
export function lengthIn([first, second]: Axes, offset: Point): number {
  return Math.hypot(cross(offset, second), cross(first, offset)) / Math.abs(cross(first, second));
}

/** The direction in the photo in which the board comes nearer. It is arbitrary in a view from straight above. */
export function towardsCamera(halves: Halves): Point {
  const [a, b, c] = homography(outerCorners(halves), UNIT_SQUARE).slice(6);
  const [x, y] = centreOf(halves.flat());
  return [a, b].map((value) => value * Math.sign(a * x + b * y + c));
}

/** The same halves, in the order of the smallest turn that makes the bar vertical. */
export function upright(halves: Halves): Halves {
  const [left, right] = halves;
  const down = minus(centreOf([left[2], right[3]]), centreOf([left[1], right[0]]));
  const swapRows = down[1] < 0;
  const swapSides = cross(minus(centreOf(right), centreOf(left)), down) < 0 !== swapRows;
  const sided = swapSides ? [reorder(right, MIRRORED), reorder(left, MIRRORED)] : halves;
  return swapRows ? sided.map((half) => reorder(half, UPSIDE_DOWN)) : sided;
}

export function isConvex(quad: Quad): boolean {
  const edges = quad.map((corner, k) => minus(quad[(k + 1) % 4], corner));
  const turns = edges.map((edge, k) => cross(edge, edges[(k + 1) % 4]));
  return turns.every((turn) => turn > 0) || turns.every((turn) => turn < 0);
}

/** The nearer half of a point, and its coordinates there, from 0 to 1 on the playing surface. */
export function halfCoordinates(halves: Halves, point: Point): { half: number; across: number; depth: number } {
  const both = halves.map((quad) => apply(homography(quad, UNIT_SQUARE), point));
  const half = both[0][0] - 1 > -both[1][0] ? 1 : 0;
  return { half, across: both[half][0], depth: both[half][1] };
}
