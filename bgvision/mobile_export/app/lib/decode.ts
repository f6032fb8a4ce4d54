/** The most likely legal layout, by dynamic programming over how many checkers each side has used. */
import { argmax, dot, range, sum } from "./numbers";

const TOTALS = 16;
const NEGLIGIBLE = 1e-7;
const add = (a: number, b: number) => a + b;

/** Positive counts are light. */
export interface Option {
  count: number;
  chance: number;
}

export interface Decoded {
  counts: number[];
  chance: number;
  marginals: Option[][];
}

export function optionsFor(countChances: number[], lightChance: number): Option[] {
  const filled = countChances.flatMap((chance, count) => [
    { count, chance: chance * lightChance },
    { count: -count, chance: chance * (1 - lightChance) },
  ]);
  return [
    { count: 0, chance: Math.max(countChances[0], NEGLIGIBLE) },
    ...filled.filter(({ count, chance }) => count && chance > NEGLIGIBLE),
  ];
}

/** Tables are indexed by light × 16 + dark. This is the entry before an option was taken, or 0 if there is none. */
function before(table: number[], state: number, count: number): number {
  const fits = count > 0 ? state >= count * TOTALS : state % TOTALS >= -count;
  return fits ? table[state - (count > 0 ? count * TOTALS : -count)] : 0;
}

function advance(table: number[], options: Option[], combine: (a: number, b: number) => number): number[] {
  const advanced = table.map(() => 0);
  for (const { count, chance } of options) {
    for (let state = 0; state < table.length; state++) {
      advanced[state] = combine(advanced[state], chance * before(table, state, count));
    }
  }
  return advanced;
}

function decode(choices: Option[][], totalOdds: number[]): Decoded {
  const nothing = totalOdds.map((_, state): number => (state ? 0 : 1));
  const [sums, bests] = [[nothing], [nothing]];
  for (const [k, options] of choices.entries()) {
    sums.push(advance(sums[k], options, add));
    bests.push(advance(bests[k], options, Math.max));
  }
  const evidence = dot(sums[choices.length], totalOdds);
  const endings = bests[choices.length].map((best, state) => best * totalOdds[state]);
  const decoded: Decoded = { counts: [], chance: Math.max(...endings) / evidence, marginals: [] };
  let [state, future] = [argmax(endings), totalOdds];
  for (let k = choices.length - 1; k >= 0; k--) {
    const through = (count: number) => sum(future.map((odds, at) => odds * before(sums[k], at, count)));
    decoded.marginals[k] = choices[k].map(({ count, chance }) => ({
      count,
      chance: (chance * through(count)) / evidence,
    }));
    future = advance([...future].reverse(), choices[k], add).reverse();
    const { count } =
      choices[k][argmax(choices[k].map((option) => option.chance * before(bests[k], state, option.count)))];
    decoded.counts[k] = count;
    state -= count > 0 ? count * TOTALS : -count;
  }
  return decoded;
}

/** A side that is not bearing off nearly always has all 15, which tips a close call. */
export function decodeLayout(choices: Option[][], shortSideOdds: number): Decoded {
  const { counts } = decode(
    choices,
    range(TOTALS ** 2).map(() => 1),
  );
  const [light, dark] = [1, -1].map((sign) => {
    const own = counts.map((count) => Math.max(0, sign * count));
    const strays = sum(own) - Math.max(...range(4).map((quadrant) => sum(own.slice(6 * quadrant, 6 * quadrant + 6))));
    const bearingOff = strays === 0 || (strays === 1 && sum(own) < 14);
    return range(TOTALS).map((total) => (total === 15 || bearingOff ? 1 : shortSideOdds));
  });
  return decode(
    choices,
    light.flatMap((first) => dark.map((second) => first * second)),
  );
}
