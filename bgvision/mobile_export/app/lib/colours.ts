/** Split a photo's checkers into two colours, and tell which is the lighter. */
import type { Item } from "./evidence";
import type { Kit } from "./kit";
import { argmax, clamp, dot, mean, median, range, sigmoid, squaredDistance, sum, weightedMean } from "./numbers";
import { dieView, type Pyramid } from "./views";
import type { Cluster } from "./windows";

const LUMA = [0.299, 0.587, 0.114];
export type Colour = number[];

/** The two centres, from the best cut along the main axis, which power iteration finds. */
function twoMeans(embeddings: number[][], weights: number[]): number[][] {
  const middle = weightedMean(embeddings, weights);
  const centred = embeddings.map((row) => row.map((value, k) => value - middle[k]));
  let axis = centred[argmax(centred.map((row) => dot(row, row)))];
  for (let step = 0; step < 40; step++) {
    const pulls = centred.map((row, index) => weights[index] * dot(row, axis));
    const next = axis.map((_, k) =>
      dot(
        pulls,
        centred.map((row) => row[k]),
      ),
    );
    axis = next.map((value) => value / (Math.hypot(...next) || 1));
  }
  const order = range(weights.length).sort((a, b) => dot(centred[a], axis) - dot(centred[b], axis));
  const cuts = range(order.length - 1).map((cut) => [order.slice(0, cut + 1), order.slice(cut + 1)]);
  const centresOf = (parts: number[][]) =>
    parts.map((part) =>
      weightedMean(
        part.map((k) => embeddings[k]),
        part.map((k) => weights[k]),
      ),
    );
  const merits = cuts.map((parts) => {
    const [[first, second], [near, far]] = [centresOf(parts), parts.map((part) => sum(part.map((k) => weights[k])))];
    return squaredDistance(first, second) * near * far;
  });
  return centresOf(cuts[argmax(merits)]);
}

function groupOdds(items: Item[], amounts: number[], kit: Kit): { odds: number[]; close: boolean } {
  const { oneColourGap, oddsPerDistance, clearGap } = kit.settings.colours;
  const present = range(items.length).filter((k) => amounts[k] > 0.5);
  const oneColour = { odds: items.map(() => 8), close: false };
  if (present.length < 2) return oneColour;
  const [first, second] = twoMeans(
    present.map((k) => items[k].embedding),
    present.map((k) => Math.sqrt(amounts[k])),
  );
  const gap = squaredDistance(first, second);
  if (gap < oneColourGap && sum(present.map((k) => amounts[k])) < 15.5) return oneColour;
  return {
    odds: items.map(
      ({ embedding }) => oddsPerDistance * (squaredDistance(embedding, second) - squaredDistance(embedding, first)),
    ),
    close: gap < clearGap,
  };
}

/** The typical colour of these checkers' or dice's faces. */
export function faceColour(photo: Pyramid, things: Cluster[]): Colour | null {
  const patches = things.map(({ centre, axes }) =>
    photo.warp(
      dieView(
        centre,
        axes.map((axis) => axis.map((value) => value * 0.3)),
        6,
      ),
      8,
      8,
    ),
  );
  return things.length
    ? range(3).map((c) => median(patches.map((patch) => median(range(64).map((k) => patch[3 * k + c])))))
    : null;
}

const clearOf = ({ clusters }: Item): Cluster[] => clusters.filter(({ score }) => score > 0.5);

/** Add each item's tint against the board's mean. The learned embedding can confuse two hues of one brightness. */
function withHues(photo: Pyramid, items: Item[], kit: Kit): Item[] {
  const { hueWeight, hueFloor } = kit.settings.colours;
  const tints = items.map((item) => {
    const logs = faceColour(photo, clearOf(item))?.map((value) => Math.log(value + hueFloor));
    return logs?.map((log) => log - mean(logs));
  });
  const seen = tints.filter((tint) => tint !== undefined);
  const hue = (tint: number[] | undefined, c: number) =>
    tint ? hueWeight * (tint[c] - mean(seen.map((each) => each[c]))) : 0;
  return items.map((item, k) => ({
    ...item,
    embedding: [...item.embedding, ...range(3).map((c) => hue(tints[k], c))],
  }));
}

export function splitColours(photo: Pyramid, items: Item[], kit: Kit) {
  const amounts = items.map(({ countChances }) => dot(countChances, range(countChances.length)));
  const { odds, close } = groupOdds(withHues(photo, items, kit), amounts, kit);
  const faces = [true, false].map((first) => {
    const members = items.filter((_, k) => odds[k] > 0 === first && amounts[k] > 0.5);
    return faceColour(photo, members.flatMap(clearOf));
  });
  const [first, second] = faces.map((colour) => (colour ? dot(colour, LUMA) : 110));
  const [light, dark] = first >= second ? faces : faces.reverse();
  const { leastDoubt } = kit.settings.colours;
  const lightChances = odds.map((value) =>
    clamp(sigmoid(first >= second ? value : -value), leastDoubt, 1 - leastDoubt),
  );
  return { lightChances, close, light: light ?? [240, 236, 226], dark: dark ?? [40, 36, 34] };
}
