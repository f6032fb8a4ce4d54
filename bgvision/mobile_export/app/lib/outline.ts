/** Stage 1: find the two halves. */
import * as g from "./geometry";
import type { Kit } from "./kit";
import { argmax, clamp, dot, mean, range, sigmoid, solve, sum, weightedMean } from "./numbers";
import { CELL, cellCentre, type Pyramid } from "./views";

const SIZE = 192;
const COLUMNS = SIZE / CELL;
const FRAME = g.rectangle(-0.5, -0.5, SIZE, SIZE);
const BOARD = g.rectangle(17.5, 17.5, 156, 156);
const QUARTER_TURN = [3, 0, 1, 2];

export interface OutlineFit {
  halves: g.Halves;
  agreement: number;
}

type Cell = { at: g.Point; said: Record<string, number> };

async function look(photo: Pyramid, kit: Kit, viewToPhoto: g.Matrix): Promise<Cell[]> {
  const { grid } = await kit.outline(photo.warp(viewToPhoto, SIZE, SIZE));
  const channels = Object.entries(kit.channels.outline);
  return range(COLUMNS ** 2).map((cell) => ({
    at: cellCentre(cell, COLUMNS),
    said: Object.fromEntries(channels.map(([name, channel]) => [name, grid[cell * channels.length + channel]])),
  }));
}

function neighbours(cell: number): number[] {
  const around = range(9).map((k) => [
    (cell % COLUMNS) + (k % 3) - 1,
    Math.floor(cell / COLUMNS) + Math.floor(k / 3) - 1,
  ]);
  return around.filter((xy) => xy.every((value) => value >= 0 && value < COLUMNS)).map(([x, y]) => y * COLUMNS + x);
}

function patches(surface: number[]): number[][] {
  const free = new Set(surface.flatMap((chance, cell) => (chance > 0.35 ? neighbours(cell) : [])));
  const found: number[][] = [];
  for (const seed of free) {
    const patch = [seed];
    free.delete(seed);
    for (const cell of patch) patch.push(...neighbours(cell).filter((other) => free.delete(other)));
    found.push(patch);
  }
  return found;
}

/** The box, along the bar, with the moments of the largest patch of playing surface in a frame. */
async function roughCorners(photo: Pyramid, kit: Kit, frame: g.Quad): Promise<g.Quad | null> {
  const viewToPhoto = g.homography(FRAME, frame);
  const cells = await look(photo, kit, viewToPhoto);
  const surface = cells.map((cell) => sigmoid(cell.said.surface));
  const found = patches(surface);
  const patch = found[argmax(found.map((members) => sum(members.map((cell) => surface[cell]))))] ?? [];
  const weights = patch.map((cell) => surface[cell]);
  if (sum(weights) < 5) return null;
  const [axisCos, axisSin] = weightedMean(
    patch.map((cell) => [cells[cell].said.axis_cos, cells[cell].said.axis_sin]),
    weights,
  );
  const angle = Math.atan2(axisSin, axisCos) / 2;
  const turn = [Math.cos(angle), -Math.sin(angle), 0, Math.sin(angle), Math.cos(angle), 0, 0, 0, 1];
  const along = patch.map((cell) => g.apply(turn, cells[cell].at));
  const middle = weightedMean(along, weights);
  const variances = weightedMean(
    along.map((point) => g.minus(point, middle).map((offset) => offset ** 2)),
    weights,
  );
  const [width, height] = variances.map((variance) => Math.sqrt(12 * variance));
  const box = g.rectangle(middle[0] - width / 2, middle[1] - height / 2, width, height);
  return box.map((corner) => g.apply(viewToPhoto, g.apply(g.inverse(turn), corner)));
}

/** The corners of the homography that best explains the cells' coordinates, by reweighted least squares. */
function fitHalf(cells: Cell[], weights: number[]): g.Quad {
  const samples = cells.map(({ at, said }, k) => ({
    said,
    plane: at.map((value) => value / SIZE - 0.5),
    wanted: [said.across * 3, said.down * 6],
    errors: [0.3, 6 * (Math.exp(said.down_log_error - 2.5) + 0.004)],
    trust: [weights[k], weights[k]],
  }));
  let matrix: g.Matrix = [];
  for (let iteration = 0; iteration < 6; iteration++) {
    const normal = range(8).map(() => new Array<number>(9).fill(0));
    for (const { plane, wanted, errors, trust } of samples) {
      const [[x, y], [u, v]] = [plane, wanted];
      [
        [x, y, 1, 0, 0, 0, -u * x, -u * y, u],
        [0, 0, 0, x, y, 1, -v * x, -v * y, v],
      ].forEach((row, axis) => {
        const weight = trust[axis] / errors[axis] ** 2;
        for (let i = 0; i < 8; i++) for (let j = 0; j < 9; j++) normal[i][j] += weight * row[i] * row[j];
      });
    }
    matrix = [...solve(normal), 1];
    for (const [k, sample] of samples.entries()) {
      const fitted = g.apply(matrix, sample.plane);
      if (iteration >= 1) {
        // Once the fit says which point a cell is on, the phase says just where.
        const phase = Math.atan2(sample.said.phase_sin, sample.said.phase_cos) / (2 * Math.PI);
        sample.wanted[0] = Math.round(fitted[0] - phase) + phase;
        sample.errors[0] = 0.06 / clamp(Math.hypot(sample.said.phase_sin, sample.said.phase_cos), 0.05, 1) ** 2;
      }
      sample.trust = fitted.map(
        (value, axis) => weights[k] / (1 + ((value - sample.wanted[axis]) / sample.errors[axis] / 2) ** 2),
      );
    }
  }
  return g
    .rectangle(-3, -6, 6, 12)
    .map((corner) => g.apply(g.inverse(matrix), corner).map((value) => (value + 0.5) * SIZE));
}

async function fitFrom(photo: Pyramid, kit: Kit, corners: g.Quad): Promise<OutlineFit | null> {
  const viewToPhoto = g.homography(BOARD, corners);
  const cells = await look(photo, kit, viewToPhoto);
  const { fewestCells, clearHalf, least, oneHalf } = kit.settings.outline;
  const halves: g.Halves = [];
  const agreements: number[] = [];
  for (const side of [-1, 1]) {
    const weightOf = ({ said }: Cell) => sigmoid(said.surface) * sigmoid(side * said.right_half);
    const own = cells.filter((cell) => weightOf(cell) > 0.4);
    if (own.length < fewestCells) return null;
    const half = fitHalf(
      own,
      own.map((cell) => weightOf(cell) ** 2),
    );
    if (!half.flat().every((value) => Math.abs(value - SIZE / 2) < 1.5 * SIZE) || !g.isConvex(half)) return null;
    const toUnit = g.homography(half, g.UNIT_SQUARE);
    const inside = cells.filter(({ at }) => g.apply(toUnit, at).every((value) => Math.abs(value - 0.5) < 0.5));
    const aligned = inside.map(({ at, said }) => {
      const phase = 12 * Math.PI * g.apply(toUnit, at)[0];
      return clamp(said.phase_cos * Math.cos(phase) + said.phase_sin * Math.sin(phase), -1, 1);
    });
    agreements.push(dot(aligned, inside.map(weightOf)) / Math.max(fewestCells, new Set([...inside, ...own]).size));
    halves.push(half.map((corner) => g.apply(viewToPhoto, corner)));
  }
  const clear = argmax(agreements);
  const spoilt = agreements[clear] > clearHalf && Math.min(...agreements) < least;
  if (spoilt) halves[1 - clear] = twinOf(halves, clear);
  const agreement = spoilt ? oneHalf : Math.min(...agreements);
  return g.isConvex(g.outerCorners(halves)) ? { halves: g.upright(halves), agreement } : null;
}

/** Where glare or an arm spoils one half, it is taken to be the clear half's twin, across the bar. */
function twinOf(halves: g.Halves, clear: number): g.Quad {
  const toPhoto = g.homography(g.UNIT_SQUARE, halves[clear]);
  const across = halves[1 - clear].map((corner) => g.apply(g.inverse(toPhoto), corner)[0]);
  const left = clear ? Math.min(0, (across[1] + across[2]) / 2) - 1 : Math.max(1, (across[0] + across[3]) / 2);
  return g.rectangle(left, 0, 1, 1).map((corner) => g.apply(toPhoto, corner));
}

function agree(kit: Kit, first: OutlineFit, second: OutlineFit): boolean {
  const near = kit.settings.outline.sameFit * g.length(g.minus(first.halves[1][2], first.halves[0][0]));
  return first.halves.flat(2).every((value, k) => Math.abs(value - second.halves.flat(2)[k]) < near);
}

async function refine(photo: Pyramid, kit: Kit, start: g.Quad): Promise<OutlineFit | null> {
  let fit: OutlineFit | null = null;
  let corners = start;
  for (let round = 0; round < kit.settings.outline.mostRounds; round++) {
    const better = await fitFrom(photo, kit, corners);
    if (!better) break;
    const toView = g.homography(corners, BOARD);
    [fit, corners] = [better, g.outerCorners(better.halves)];
    const moves = corners.map((corner) =>
      Math.min(...BOARD.map((other) => g.length(g.minus(g.apply(toView, corner), other)))),
    );
    if (Math.max(...moves) < kit.settings.outline.settledPx) break;
  }
  return fit;
}

/** The mean of the fit and those from its three mirror images. */
async function polished(photo: Pyramid, kit: Kit, fit: OutlineFit): Promise<OutlineFit> {
  const corners = g.outerCorners(fit.halves);
  const fits = [fit];
  for (const order of [g.MIRRORED, g.UPSIDE_DOWN, [2, 3, 0, 1]]) {
    const other = await fitFrom(photo, kit, g.reorder(corners, order));
    if (other && agree(kit, fit, other)) fits.push(other);
  }
  const weights = fits.map(({ agreement }) => Math.max(agreement, 0.01) ** 4);
  const halves = range(2).map((side) =>
    range(4).map((k) =>
      weightedMean(
        fits.map((each) => each.halves[side][k]),
        weights,
      ),
    ),
  );
  return {
    halves: g.upright(halves),
    agreement: mean(fits.map(({ agreement }) => agreement)) * kit.settings.outline.dissent ** (4 - fits.length),
  };
}

async function* starts(photo: Pyramid, kit: Kit): AsyncGenerator<g.Quad | null> {
  const [width, height] = photo.size;
  const long = Math.max(width, height);
  yield roughCorners(photo, kit, g.rectangle((width - long) / 2, (height - long) / 2, long, long));
  yield roughCorners(photo, kit, g.reorder(g.rectangle(-0.5, -0.5, width, height), QUARTER_TURN));
  const most = g.rectangle(width * 0.05 - 0.45, height * 0.05 - 0.45, width * 0.9, height * 0.9);
  yield* [most, g.reorder(most, QUARTER_TURN)];
  const side = 0.55 * long;
  for (const [x, y] of [
    [0.5, 0.5],
    [0, 0],
    [1, 0],
    [0, 1],
    [1, 1],
  ]) {
    yield roughCorners(photo, kit, g.rectangle((width - side) * x, (height - side) * y, side, side));
  }
}

export async function findOutline(photo: Pyramid, kit: Kit): Promise<OutlineFit> {
  const { good, least } = kit.settings.outline;
  const rivals: OutlineFit[] = [];
  for await (const corners of starts(photo, kit)) {
    const fit = corners && (await refine(photo, kit, corners));
    if (!fit || fit.agreement < least || rivals.some((rival) => agree(kit, fit, rival))) continue;
    // A fit can slip by one point and still line up, but it rarely does so in every mirror image.
    rivals.push(await polished(photo, kit, fit));
    if (rivals[rivals.length - 1].agreement > good) break;
  }
  if (!rivals.length) {
    throw new Error("No backgammon board was found in the photo; retake it with the whole board in the frame.");
  }
  return rivals[argmax(rivals.map(({ agreement }) => agreement))];
}
