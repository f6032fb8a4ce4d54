/** Stage 4: read the dice. The app plays cubeless, so a doubling cube is only told apart from them. */
import { lengthIn, minus } from "./geometry";
import type { Kit } from "./kit";
import { argmax, clamp, mean, normalised, range, sum } from "./numbers";
import { DIE_SIZE, dieView, type Pyramid } from "./views";
import { type Cluster, findClusters, type Pass } from "./windows";

const logit = (chance: number): number => Math.log(1 / (1 / clamp(chance, 1e-4, 1 - 1e-4) - 1));

async function faceChances(photo: Pyramid, kit: Kit, { centre, axes: [first, second] }: Cluster): Promise<number[]> {
  const logs: Float32Array[] = [];
  for (const [zoom, angle] of kit.settings.dice.looks) {
    const [cos, sin] = [zoom * Math.cos(angle), zoom * Math.sin(angle)];
    const edges = [
      range(2).map((k) => cos * first[k] + sin * second[k]),
      range(2).map((k) => cos * second[k] - sin * first[k]),
    ];
    logs.push((await kit.dice(photo.warp(dieView(centre, edges), DIE_SIZE, DIE_SIZE))).faces);
  }
  const ofFace = range(logs[0].length).map((face) => logs.map((look) => look[face]));
  return normalised(ofFace.map((values) => Math.exp(mean(values)) + 0.1 * mean(values.map(Math.exp)) + 1e-9));
}

function candidates(passes: Pass[], kit: Kit): Cluster[] {
  const both = [kit.channels.windows.die, kit.channels.windows.cube].flatMap((channel) =>
    findClusters(passes, kit, channel, 0.7),
  );
  const found: Cluster[] = [];
  for (const cluster of both.sort((a, b) => b.score - a.score)) {
    const apart = found.every((other) => lengthIn(other.axes, minus(cluster.centre, other.centre)) > 0.7);
    if (apart && cluster.score > 0.08) found.push(cluster);
  }
  return found.slice(0, kit.settings.dice.mostCandidates);
}

export async function readDice(photo: Pyramid, kit: Kit, passes: Pass[]) {
  const dice = [];
  for (const cluster of candidates(passes, kit)) {
    const chances = await faceChances(photo, kit, cluster);
    const faces = chances.slice(1, 7);
    if (sum(chances.slice(7)) > sum(faces)) continue;
    const odds = 0.6 * (logit(cluster.score) - 1) + 0.6 * logit(sum(faces));
    dice.push({ cluster, odds, value: argmax(faces) + 1, clarity: Math.max(...faces) / sum(faces) });
  }
  const odds = dice.sort((a, b) => b.odds - a.odds).map((die) => die.odds);
  const { countOdds } = kit.settings.dice;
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
