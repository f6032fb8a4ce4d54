/** Stages 2 and 3: slide the checker model over both halves at several scales, and cluster its windows. */
import * as g from "./geometry";
import type { Kit } from "./kit";
import { clamp, mean, range, sigmoid, weightedMean } from "./numbers";
import { CELL, cellCentre, type Pyramid } from "./views";

const [WIDTH, HEIGHT, PITCH] = [240, 320, 24];
const COLUMNS = WIDTH / CELL;
const CELLS = COLUMNS * (HEIGHT / CELL);

export interface Pass {
  /** For each half: the view-to-photo homography, and each cell's channels. */
  views: { matrix: g.Matrix; cells: Float32Array[] }[];
  /** For each of the 24 points. */
  logCounts: number[][];
  colours: number[][];
}

export interface Cluster {
  centre: g.Point;
  axes: g.Axes;
  score: number;
  peak: number;
}

/** From half × end × point × value, with the right half mirrored, to 24 × value. */
function byPoint(values: Float32Array, upsideDown: boolean): number[][] {
  const size = values.length / 24;
  return range(24).map((place) => {
    const end = place >= 12 !== upsideDown ? 6 : 0;
    const index = place % 12 < 6 ? end + (place % 6) : 12 + end + 5 - (place % 6);
    return [...values.subarray(index * size, (index + 1) * size)];
  });
}

export async function scanBoard(photo: Pyramid, kit: Kit, halves: g.Halves): Promise<Pass[]> {
  const passes: Pass[] = [];
  for (const [across, along, upsideDown] of kit.settings.windows.scales) {
    const field = g.rectangle(127.5 - 72 * across, 159.5 - 144 * along, 144 * across, 288 * along);
    const [left, right] = upsideDown ? halves.map((half) => g.reorder(half, g.UPSIDE_DOWN)) : halves;
    const matrices = [left, g.reorder(right, g.MIRRORED)].map((half) => g.homography(field, half));
    const pixels = new Float32Array(2 * WIDTH * HEIGHT * 3);
    for (const [half, matrix] of matrices.entries())
      pixels.set(photo.warp(matrix, WIDTH, HEIGHT), (half * pixels.length) / 2);
    const { windows, counts, colours } = await kit.checkers(pixels);
    const size = windows.length / CELLS / 2;
    const cellsOf = (half: number) =>
      range(CELLS).map((cell) => windows.subarray((half * CELLS + cell) * size, (half * CELLS + cell + 1) * size));
    const views = matrices.map((matrix, half) => ({ matrix, cells: cellsOf(half) }));
    passes.push({ views, logCounts: byPoint(counts, upsideDown), colours: byPoint(colours, upsideDown) });
  }
  return passes;
}

/** The channels of the cell nearest to a point of the photo, in each pass's view of one half. */
export function cellsAt(passes: Pass[], half: number, point: g.Point): Float32Array[] {
  return passes.map(({ views }) => {
    const [column, row] = g
      .apply(g.inverse(views[half].matrix), point)
      .map((value) => Math.floor((value + 0.5) / CELL));
    return views[half].cells[clamp(row, 0, CELLS / COLUMNS - 1) * COLUMNS + clamp(column, 0, COLUMNS - 1)];
  });
}

function windowsOf(passes: Pass[], kit: Kit, channel: number) {
  const { offset_x, offset_y, log_width, log_height } = kit.channels.windows;
  return passes.flatMap(({ views }, pass) =>
    views.flatMap(({ matrix, cells }) =>
      cells.flatMap((said, cell) => {
        const score = sigmoid(said[channel]);
        if (score <= kit.settings.windows.weakest) return [];
        const [x, y] = cellCentre(cell, COLUMNS);
        const centre = [x + said[offset_x] * CELL, y + said[offset_y] * CELL];
        const [width, height] = [log_width, log_height].map((k) => PITCH * Math.exp(clamp(said[k], -2, 1)));
        return [{ pass, score, centre: g.apply(matrix, centre), axes: g.mappedAxes(matrix, centre, width, height) }];
      }),
    ),
  );
}

/** The things that one channel's windows point at, strongest first. */
export function findClusters(
  passes: Pass[],
  kit: Kit,
  channel: number,
  reach = kit.settings.windows.sameThing,
): Cluster[] {
  let free = windowsOf(passes, kit, channel).sort((a, b) => b.score - a.score);
  const clusters: Cluster[] = [];
  while (free.length) {
    const [seed] = free;
    const members = free.filter(
      (each) => each === seed || g.lengthIn(seed.axes, g.minus(each.centre, seed.centre)) < reach,
    );
    free = free.filter((each) => !members.includes(each));
    const average = (rows: number[][]) =>
      weightedMean(
        rows,
        members.map(({ score }) => score ** 2),
      );
    const lengths = average(members.map(({ axes }) => axes.map(g.length)));
    clusters.push({
      centre: average(members.map(({ centre }) => centre)),
      axes: seed.axes.map((axis, k) => axis.map((value) => (value * lengths[k]) / g.length(axis))),
      score: mean(passes.map((_, pass) => members.find((each) => each.pass === pass)?.score ?? 0)),
      peak: seed.score,
    });
  }
  return clusters.sort((a, b) => b.score - a.score);
}

/** A thing's width and height as shares of the board's. */
export function boardShares({ centre, axes }: Cluster, halves: g.Halves): number[] {
  const toUnit = g.homography(g.outerCorners(halves), g.UNIT_SQUARE);
  const [across, along] = g.mappedAxes(toUnit, centre);
  return axes.map(([x, y]) => g.length(across.map((value, k) => value * x + along[k] * y)));
}
