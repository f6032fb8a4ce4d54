/** Stage 4: read the dice. The app plays cubeless, so a doubling cube is only told apart from them. */
import {
  type Axes,
  along,
  cross,
  type Halves,
  lengthIn,
  minus,
  type Point,
  scaled,
  towardsCamera,
  turned,
} from "./geometry";
import type { Kit } from "./kit";
import { argmax, clamp, mean, median, normalised, range, sum } from "./numbers";
import { DIE_SIZE, dieView, facing, type Pyramid } from "./views";
import { boardShares, type Cluster, findClusters, type Pass } from "./windows";

interface Candidate {
  cluster: Cluster;
  isCube: boolean;
  odds: number;
  value: number;
  clarity: number;
}

const logit = (chance: number): number => Math.log(1 / (1 / clamp(chance, 1e-4, 1 - 1e-4) - 1));
const distance = (from: Cluster, to: Cluster) => lengthIn(from.axes, minus(to.centre, from.centre));
const sizeOf = ({ axes }: Cluster) => Math.sqrt(Math.abs(cross(axes[0], axes[1])));
const look = (photo: Pyramid, kit: Kit, centre: Point, edges: Axes) =>
  kit.dice(photo.warp(dieView(centre, edges), DIE_SIZE, DIE_SIZE));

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

async function examined(photo: Pyramid, kit: Kit, cluster: Cluster): Promise<Candidate> {
  const chances = await faceChances(photo, kit, cluster);
  const faces = chances.slice(1, 7);
  const best = Math.max(...faces);
  const clarity = best / sum(faces);
  const odds = 0.6 * (logit(cluster.score) - 2) + 0.6 * logit(best / (best + chances[0])) + Math.log(clarity);
  return { cluster, isCube: sum(chances.slice(7)) > sum(faces), odds, value: argmax(faces) + 1, clarity };
}

async function withNew(photo: Pyramid, kit: Kit, found: Candidate[], clusters: Cluster[]): Promise<Candidate[]> {
  const all = [...found];
  for (const cluster of clusters) {
    if (all.every((other) => distance(other.cluster, cluster) >= kit.settings.dice.apart))
      all.push(await examined(photo, kit, cluster));
  }
  return all;
}

/** Two small dice that touch can fill one window, which then points at one of them or between them. */
async function withPartner(photo: Pyramid, kit: Kit, found: Candidate[], lone: Candidate): Promise<Candidate[]> {
  const { apart, partnerReach, partnerScore, partnerSizeRatio } = kit.settings.dice;
  const die = lone.cluster;
  const beside: Cluster[] = [];
  for (const angle of range(8).map((turn) => (turn * Math.PI) / 4)) {
    const centre = minus(die.centre, along(die.axes, -partnerReach * Math.cos(angle), -partnerReach * Math.sin(angle)));
    const other = await centred(photo, kit, { ...die, centre, score: partnerScore });
    if (other && Math.abs(Math.log(sizeOf(other) / sizeOf(die))) < Math.log(partnerSizeRatio)) beside.push(other);
  }
  const overlapping = beside.filter((other) => distance(die, other) > apart / 2 && distance(die, other) < apart);
  if (overlapping.some((first, k) => overlapping.slice(k + 1).some((second) => distance(first, second) > 1))) {
    const pair = overlapping.map((other) => ({ ...other, score: die.score }));
    return withNew(
      photo,
      kit,
      found.filter((each) => each !== lone),
      [...pair, ...beside],
    );
  }
  return withNew(photo, kit, found, beside);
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
  const nearer = towardsCamera(halves);
  let found: Candidate[] = [];
  for (const guess of guesses(passes, kit, halves, checkers)) {
    const cluster = await centred(photo, kit, { ...guess, axes: facing(guess.axes, nearer) });
    if (cluster) found = await withNew(photo, kit, found, [cluster]);
  }
  const likely = found.filter(({ odds, isCube }) => odds > 0 && !isCube);
  for (const lone of likely.length % 2 ? likely : []) found = await withPartner(photo, kit, found, lone);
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
