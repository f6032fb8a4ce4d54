/** What the windows and the column counts say about each point and each thing on the bar. */
import { type Halves, halfCoordinates, lengthIn, minus } from "./geometry";
import type { Kit } from "./kit";
import { argmax, clamp, convolved, mean, normalised, range } from "./numbers";
import { type Cluster, cellsAt, findClusters, type Pass } from "./windows";

const COUNTS = 16;
const SAME_SPOT = 0.35;

/** The first 24 items are the points; any more are on the bar. */
export interface Item {
  clusters: Cluster[];
  countChances: number[];
  embedding: number[];
}

function countChances(clusters: Cluster[], threshold: number): number[] {
  let chances = range(COUNTS).map((count): number => (count ? 0 : 1));
  for (const { score, peak } of clusters) {
    const present = peak >= threshold ? Math.max(score, (1 + threshold) / 2) : score ** 2;
    chances = convolved(chances, [1 - present, present]);
  }
  return chances;
}

/** A long row may pass the middle, so a column divides at its widest gap: this is the last depth of the top row. */
function divide(depths: number[]): number {
  const edges = [-0.04, ...[...depths].sort((a, b) => a - b), 1.04];
  const merits = edges.slice(1).map((lower, k) => {
    const possible = lower > 0.25 && edges[k] < 0.75;
    return (possible ? lower - edges[k] : -1) - 0.04 * Math.abs(lower + edges[k] - 1);
  });
  return edges[argmax(merits)];
}

function byPoint(halves: Halves, clusters: Cluster[]): Cluster[][] {
  const located = clusters.map((cluster) => {
    const { half, across, depth } = halfCoordinates(halves, cluster.centre);
    return { cluster, depth, column: 6 * half + clamp(Math.trunc(across * 6), 0, 5) };
  });
  const points: Cluster[][] = range(24).map(() => []);
  for (const own of located) {
    const column = located.filter(
      (other) => other.column === own.column && (other.cluster.score > 0.5 || other === own),
    );
    points[own.column + (own.depth > divide(column.map(({ depth }) => depth)) ? 12 : 0)].push(own.cluster);
  }
  return points;
}

/** Beside a narrow bar, one checker can pass for being on the point and on the bar. The stronger claim wins. */
function ceded(clusters: Cluster[], rivals: Cluster[]): Cluster[] {
  return clusters.map((cluster) => {
    const same = rivals.filter(({ centre }) => lengthIn(cluster.axes, minus(centre, cluster.centre)) < SAME_SPOT);
    const claim = Math.max(0, ...same.map(({ score }) => score));
    const score = cluster.score * (1 - claim);
    return claim > cluster.score ? { ...cluster, score, peak: score } : cluster;
  });
}

export function gatherEvidence(passes: Pass[], kit: Kit, halves: Halves): Item[] {
  const { on_point, on_bar, colour } = kit.channels.windows;
  const { columnWeight, windowWeight, windowFloor } = kit.settings.counts;
  const { threshold } = kit.settings.windows;
  const joined = (colours: number[][]) => colours.flat().map((value) => value / Math.sqrt(passes.length));
  const [anywhere, onBar] = [on_point, on_bar].map((channel) => findClusters(passes, kit, channel));
  const points = byPoint(halves, ceded(anywhere, onBar)).map((clusters, place) => {
    const both = countChances(clusters, threshold).map((fromWindows, count) => {
      const fromColumn = mean(passes.map(({ logCounts }) => Math.exp(logCounts[place][count])));
      return fromColumn ** columnWeight * (fromWindows + windowFloor) ** windowWeight;
    });
    return { clusters, countChances: normalised(both), embedding: joined(passes.map(({ colours }) => colours[place])) };
  });
  const bar = ceded(onBar, anywhere).map((cluster) => {
    const views = range(2).map((half) => cellsAt(passes, half, cluster.centre));
    const clearer = views[argmax(views.map((cells) => mean(cells.map((said) => said[on_bar]))))];
    const embedding = joined(clearer.map((said) => [...said.subarray(colour)]));
    return { clusters: [cluster], countChances: countChances([cluster], threshold), embedding };
  });
  return [...points, ...bar];
}
