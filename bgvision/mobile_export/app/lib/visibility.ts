/** Which points a hand, a cup or the photo's edge hides. */
import * as g from "./geometry";
import type { Kit } from "./kit";
import { mean, median, range, sigmoid, sum } from "./numbers";
import type { Pyramid } from "./views";
import { boardShares, type Cluster, cellsAt, type Pass } from "./windows";

export function hiddenPlaces(
  photo: Pyramid,
  kit: Kit,
  passes: Pass[],
  halves: g.Halves,
  layout: number[],
  checkers: Cluster[],
): number[] {
  const { hand, object } = kit.channels.windows;
  const { covered, fewestHandCells, leastInFrame } = kit.settings.cover;
  const shares = checkers.map((checker) => boardShares(checker, halves)[1]);
  const diameter = shares.length ? median(shares) : 0.08;
  const handCells = passes.flatMap(({ views }) =>
    views.flatMap(({ cells }) => cells.filter((said) => sigmoid(said[hand]) > covered)),
  );
  const handInView = handCells.length > fewestHandCells * passes.length;
  const covers = (channel: number, half: number, spot: g.Point) =>
    mean(cellsAt(passes, half, spot).map((said) => sigmoid(said[channel]))) > covered;
  const outside = (spot: g.Point) => spot.some((value, axis) => value < -0.5 || value > photo.size[axis] - 0.5);
  const missing = sum(layout.map(Math.abs)) < 30;
  const points = range(24).filter((place) => {
    const [count, half] = [Math.abs(layout[place]), place % 12 < 6 ? 0 : 1];
    const spots = range(Math.max(count + 1, 5)).map((k) => {
      const depth = Math.min((k + 0.5) * diameter, 0.62);
      return g.apply(g.homography(g.UNIT_SQUARE, halves[half]), [
        ((place % 6) + 0.5) / 6,
        place < 12 ? depth : 1 - depth,
      ]);
    });
    const outwards = g.minus(spots[0], spots[1]).map((value) => value * (0.5 - leastInFrame));
    const blocked = spots
      .slice(0, Math.min(count + (missing ? 1 : 0), Math.max(count, 5)))
      .some((spot) => covers(object, half, spot) || outside(g.minus(spot, outwards)));
    return blocked || (handInView && spots.some((spot) => covers(hand, half, spot)));
  });
  const [top, bottom] = [g.centreOf([halves[0][1], halves[1][0]]), g.centreOf([halves[0][2], halves[1][3]])];
  const alongBar = range(8).map((k) => top.map((value, axis) => value + ((bottom[axis] - value) * (k + 2)) / 11));
  return handInView && alongBar.some((spot) => covers(hand, 0, spot)) ? [...points, 24, 25] : points;
}
