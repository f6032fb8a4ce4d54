/** The warped views that the models look at. */
import { type Axes, along, cross, type Matrix, mappedAxes, minus, type Point, scaled, turned } from "./geometry";
import { dot, range } from "./numbers";

/** RGBA, as in `ImageData`. */
export interface Pixels {
  data: Uint8ClampedArray;
  width: number;
  height: number;
}

export const CELL = 8;
export const DIE_SIZE = 48;
const DIE_EDGES = 2.2;
export const PILE_SIZE = 64;
const PILE_DIAMETERS = 2;
const PILE_DROP = 0.2;
const MOST_SHRINK = 1.7;

export const cellCentre = (cell: number, columns: number): Point => [
  (cell % columns) * CELL + 3.5,
  Math.floor(cell / columns) * CELL + 3.5,
];

function halved({ data, width, height }: Pixels): Pixels {
  const half = {
    width: width >> 1,
    height: height >> 1,
    data: new Uint8ClampedArray((width >> 1) * (height >> 1) * 4),
  };
  for (let y = 0, to = 0; y < half.height; y++) {
    for (let x = 0, from = y * width * 8; x < half.width; x++, from += 8, to += 4) {
      for (let c = 0; c < 3; c++) {
        const below = from + width * 4 + c;
        half.data[to + c] = (data[from + c] + data[from + c + 4] + data[below] + data[below + 4] + 2) >> 2;
      }
    }
  }
  return half;
}

/** A photo with its halvings, so that a warp never shrinks by enough to alias. */
export class Pyramid {
  readonly size: Point;
  private readonly levels: Pixels[];
  private readonly border: number[];

  constructor(photo: Pixels) {
    this.size = [photo.width, photo.height];
    this.levels = [photo];
    const step = Math.max(1, Math.max(photo.width, photo.height) >> 6);
    const [columns, rows] = this.size.map((side) => range(Math.ceil(side / step)));
    const samples = rows.flatMap((row) => columns.map((column) => (row * photo.width + column) * step * 4));
    this.border = range(3).map((c) =>
      Math.round(samples.reduce((total, at) => total + photo.data[at + c], 0) / samples.length),
    );
  }

  /** RGB values from 0 to 255, row by row. Beyond the photo lies its mean colour. */
  warp(m: Matrix, width: number, height: number): Float32Array {
    const [across, down] = mappedAxes(m, [width / 2, height / 2]);
    const shrink = Math.sqrt(Math.abs(cross(across, down)));
    let level = 0;
    while (shrink / 2 ** level > MOST_SHRINK && Math.min(this.levels[level].width, this.levels[level].height) >= 16) {
      level++;
      this.levels[level] ??= halved(this.levels[level - 1]);
    }
    const { data, width: columns, height: rows } = this.levels[level];
    const at = (x: number, y: number, c: number) =>
      x >= 0 && y >= 0 && x < columns && y < rows ? data[(y * columns + x) * 4 + c] : this.border[c];
    const scale = 0.5 ** level;
    const view = new Float32Array(width * height * 3);
    for (let y = 0, to = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        const w = scale / (m[6] * x + m[7] * y + m[8]);
        const u = (m[0] * x + m[1] * y + m[2]) * w + (scale - 1) / 2;
        const v = (m[3] * x + m[4] * y + m[5]) * w + (scale - 1) / 2;
        const left = Math.floor(u);
        const top = Math.floor(v);
        if (left >= 0 && top >= 0 && left < columns - 1 && top < rows - 1) {
          // The same sum as below without the checks, for the nine pixels in ten that need none.
          for (let from = (top * columns + left) * 4, end = from + 3; from < end; from++) {
            const below = from + columns * 4;
            const upper = data[from] + (data[from + 4] - data[from]) * (u - left);
            const lower = data[below] + (data[below + 4] - data[below]) * (u - left);
            view[to++] = (upper + (lower - upper) * (v - top) + 0.5) | 0;
          }
          continue;
        }
        for (let c = 0; c < 3; c++) {
          const upper = at(left, top, c) * (left + 1 - u) + at(left + 1, top, c) * (u - left);
          const lower = at(left, top + 1, c) * (left + 1 - u) + at(left + 1, top + 1, c) * (u - left);
          view[to++] = Math.round(upper + (lower - upper) * (v - top));
        }
      }
    }
    return view;
  }
}

const rightHanded = (axes: Axes): Axes => scaled(axes, Math.sign(cross(axes[0], axes[1])), 1);

/** Turned so that a thing's view has the top face above the front one; from 45° a die's two look alike. */
export function facing(axes: Axes, nearer: Point): Axes {
  const [first, second] = rightHanded(axes);
  return turned([first, second], -Math.atan2(dot(first, nearer), dot(second, nearer)));
}

function squareView([x, y]: Point, axes: Axes, span: number, size: number, step = 1): Matrix {
  const [[a, c], [b, d]] = scaled(rightHanded(axes), span / size, span / size);
  const middle = (size - 1) / 2;
  return [a * step, b * step, x - (a + b) * middle, c * step, d * step, y - (c + d) * middle, 0, 0, 1];
}

/** The view in which a die's top is square. `step` is how many of its pixels one sample covers. */
export const dieView = (centre: Point, edges: Axes, step = 1): Matrix =>
  squareView(centre, edges, DIE_EDGES, DIE_SIZE, step);

/** The view in which a checker's top is round. Its diameters are `facing` the camera. */
export const pileView = (centre: Point, diameters: Axes): Matrix =>
  squareView(minus(centre, along(diameters, 0, -PILE_DROP)), diameters, PILE_DIAMETERS, PILE_SIZE);
