/** Stage 4: read the dice. The app plays cubeless, so a doubling cube is only told apart from them. */
import { type Axes, cross, type Halves, lengthIn, minus, type Point, towardsCamera } from "./geometry";
import type { Kit } from "./kit";
import { argmax, clamp, dot, mean, median, normalised, range, sum } from "./numbers";
import { DIE_SIZE, dieView, type Pyramid } from "./views";
import { boardShares, type Cluster, findClusters, type Pass } from "./windows";

interface Candidate {
  cluster: Cluster;
  isCube: boolean;
  odds: number;
  value: number;
  clarity: number;
}

const logit = (chance: number): number => Math.log(1 / (1 / clamp(chance, 1e-4, 1 - 1e-4) - 1));
const along = ([first, second]: Axes, x: number, y: number): Point => range(2).map((k) => x * first[k] + y * second[k]);
const scaled = (axes: Axes, x: number, y: number): Axes => [along(axes, x, 0), along(axes, 0, y)];
const turned = (axes: Axes, angle: number): Axes => [
  along(axes, Math.cos(angle), Math.sin(angle)),
  along(axes, -Math.sin(angle), Math.cos(angle)),
];
const look = (photo: Pyramid, kit: Kit, centre: Point, edges: Axes) =>
  kit.dice(photo.warp(dieView(centre, edges), DIE_SIZE, DIE_SIZE));

/** Turned so that the die's view has the top face above the front one; from 45° the two look alike. */
function facing(die: Cluster, nearer: Point): Cluster {
  const axes = scaled(die.axes, Math.sign(cross(die.axes[0], die.axes[1])), 1);
  return { ...die, axes: turned(axes, -Math.atan2(dot(axes[0], nearer), dot(axes[1], nearer))) };
}

async function faceChances(photo: Pyramid, kit: Kit, { centre, axes }: Cluster): Promise<number[]> {
  const logs: Float32Array[] = [];
  for (const [zoom, angle, lift] of kit.settings.dice.looks) {
    const lifted = minus(centre, along(axes, 0, lift));
    logs.push((await look(photo, kit, lifted, scaled(turned(axes, angle), zoom, zoom))).faces);
  }
  const ofFace = range(logs[0].length).map((face) => logs.map((each) => each[face]));
  return normalised(ofFace.map((values) => Math.exp(mean(values)) + 0.1 * mean(values.map(Math.exp)) + 1e-9));
}

/** Null as soon as the crop plainly holds no die. */
async function centred(photo: Pyramid, kit: Kit, guess: Cluster): Promise<Cluster | null> {
  let { centre, axes } = guess;
  for (let round = 0; round < kit.settings.dice.centringRounds; round++) {
    const { faces, pose } = await look(photo, kit, centre, axes);
    if (faces[0] > Math.log(0.97)) return null;
    const [x, y, logSize] = [...pose].map((value) => clamp(value, -0.7, 0.7));
    [centre, axes] = [minus(centre, along(axes, -x, -y)), scaled(axes, Math.exp(logSize), Math.exp(logSize))];
  }
  return { ...guess, centre, axes };
}

/** Add a centred cluster to `found`, unless it is there already. */
async function examine(photo: Pyramid, kit: Kit, cluster: Cluster | null, found: Candidate[]): Promise<void> {
  if (
    !cluster ||
    found.some(
      ({ cluster: other }) => lengthIn(other.axes, minus(cluster.centre, other.centre)) < kit.settings.dice.apart,
    )
  )
    return;
  const chances = await faceChances(photo, kit, cluster);
  const faces = chances.slice(1, 7);
  const best = Math.max(...faces);
  const clarity = best / sum(faces);
  const odds = 0.6 * (logit(cluster.score) - 2) + 0.6 * logit(best / (best + chances[0])) + Math.log(clarity);
  found.push({
    cluster,
    isCube: sum(chances.slice(7)) > sum(faces),
    odds,
    value: argmax(faces) + 1,
    clarity,
  });
}

/** Two small dice that touch can fill one window, which then points at one of them or between them. */
async function lookForPartner(photo: Pyramid, kit: Kit, lone: Candidate, found: Candidate[]): Promise<void> {
  const { apart, partnerReach, partnerScore } = kit.settings.dice;
  const distance = (from: Cluster, to: Cluster) => lengthIn(from.axes, minus(to.centre, from.centre));
  const die = lone.cluster;
  const beside: Cluster[] = [];
  for (const angle of range(8).map((turn) => (turn * Math.PI) / 4)) {
    const centre = minus(die.centre, along(die.axes, -partnerReach * Math.cos(angle), -partnerReach * Math.sin(angle)));
    const other = await centred(photo, kit, { ...die, centre, score: partnerScore });
    if (other) beside.push(other);
  }
  const overlapping = beside.filter((other) => distance(die, other) > apart / 2 && distance(die, other) < apart);
  if (overlapping.some((first, k) => overlapping.slice(k + 1).some((second) => distance(first, second) > 1))) {
    found.splice(found.indexOf(lone), 1);
    beside.unshift(...overlapping.map((other) => ({ ...other, score: die.score })));
  }
  for (const cluster of beside) await examine(photo, kit, cluster, found);
}

/** Checkers are round, so their shape tells how a die's top is foreshortened. */
function guesses(passes: Pass[], kit: Kit, halves: Halves, checkers: Cluster[]): Cluster[] {
  const { weakest, mostCandidates } = kit.settings.dice;
  const both = [kit.channels.windows.die, kit.channels.windows.cube].flatMap((channel) =>
    findClusters(passes, kit, channel, 0.6),
  );
  const strongest = both
    .filter(({ score }) => score > weakest)
    .sort((a, b) => b.score - a.score)
    .slice(0, mostCandidates);
  if (!checkers.length) return strongest;
  const aspectOf = (cluster: Cluster) => boardShares(cluster, halves).reduce((width, height) => width / height);
  const aspect = median(checkers.map(aspectOf));
  return strongest.map((cluster) => {
    const stretch = Math.sqrt(aspect / aspectOf(cluster));
    return { ...cluster, axes: scaled(cluster.axes, stretch, 1 / stretch) };
  });
}

export async function readDice(photo: Pyramid, kit: Kit, passes: Pass[], halves: Halves, checkers: Cluster[]) {
  const { countOdds } = kit.settings.dice;
  const found: Candidate[] = [];
  for (const guess of guesses(passes, kit, halves, checkers))
    await examine(photo, kit, await centred(photo, kit, facing(guess, towardsCamera(halves))), found);
  const likely = found.filter(({ odds, isCube }) => odds > 0 && !isCube);
  for (const lone of likely.length % 2 ? likely : []) await lookForPartner(photo, kit, lone, found);
  const dice = found.filter(({ isCube }) => !isCube).sort((a, b) => b.odds - a.odds);
  const odds = dice.map((die) => die.odds);
  const support = normalised(
    range(dice.length + 1).map(
      (count) => Math.exp(sum(odds.slice(0, count))) * countOdds[Math.min(count, countOdds.length - 1)],
    ),
  );
  const count = argmax(support);
  return dice
    .slice(0, count)
    .map(({ cluster, value, clarity }) => ({ cluster, value, confidence: clarity * support[count] }));
}
