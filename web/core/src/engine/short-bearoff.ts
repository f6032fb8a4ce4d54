/**
 * Short bear-offs, solved to the end with the cube: every pair of homes that the two sides can still reach.
 * No gammon is possible, so a pair's columns here are a cubeless equity and then an equity for each cube state.
 */
import { rearmost } from "../game/moves";
import { CHECKERS_A_SIDE, checkersOf, flipped, type Position, pipsOf } from "../game/state";
import { range } from "../numbers";
import { EQUITIES, ROLLS, type Value } from "./boards";
import type { Evaluator } from "./evaluator";
import { newKernels, roundedUp } from "./kernels";
import type { Search } from "./search";
import { levelOf, NO_DOUBLE, type Stakes } from "./stakes";
import type { Tables } from "./tables";

/** Values for the player on roll. Of the cube states they have the present one, and those after one double. */
export interface Solution {
  beforeRoll: Value;
  /** `result` is from the mover's side. */
  afterMove(result: Position): Value;
}

/** The float32s in a vector. */
const LANES = 4;

/** The homes that a side can reach, fewest pips first: all off is the first, and the present home the last. */
interface Side {
  /** Each home's place in that order, by its place in the one-sided table. */
  places: Map<number, number>;
  /** The plays of home h and roll r are the homes from `plays[starts[21 * h + r]]` to the next start. */
  plays: number[];
  starts: number[];
}

/** A column in which a player may double. After a take they have `factor` times column `taken`, plus `offset`. */
type Double = Record<"column" | "taken" | "factor" | "offset", number>;

/** The cubeless game, then each cube state that no other column can stand for. */
interface Columns {
  /** With spare ones, to fill whole vectors. */
  count: number;
  /** player × column: what a win pays, or a passed double. */
  win: number[][];
  /** For each player. */
  doubles: Double[][];
}

/** Each home with no more checkers on or behind any point than the mover has. */
function* reachable(position: Position, point = 6, spare = 0): Generator<Position> {
  if (point === 0) return yield new Array(26).fill(0);
  for (let count = 0; count <= spare + position[point]; count++)
    for (const home of reachable(position, point - 1, spare + position[point] - count)) {
      home[point] = count;
      yield home;
    }
}

export function isShort({ mostCheckers, mostHomes }: Tables["shortBearoff"], position: Position): boolean {
  const isBearingOff = (side: Position) =>
    0 < rearmost(side) && rearmost(side) <= 6 && checkersOf(side) < CHECKERS_A_SIDE;
  const hasFewHomes = (side: Position) => {
    const homes = reachable(side);
    return checkersOf(side) <= mostCheckers || range(mostHomes + 1).some(() => homes.next().done);
  };
  const sides = [position, flipped(position)];
  return sides.every(isBearingOff) && sides.every(hasFewHomes);
}

function sideOf(evaluator: Evaluator, position: Position): Side {
  const homes = [...reachable(position)]
    .map((board) => ({ board, pips: pipsOf(board) }))
    .sort((a, b) => a.pips - b.pips);
  const places = new Map(homes.map(({ board }, place) => [evaluator.homeIndex(board, false), place]));
  const [plays, starts]: number[][] = [[], [0]];
  for (const { board } of homes)
    for (const roll of ROLLS.keys()) {
      for (const row of evaluator.replies(board, roll))
        plays.push(places.get(evaluator.homeIndex(evaluator.row(row), true)) as number);
      starts.push(plays.length);
    }
  return { places, plays, starts };
}

function columnsOf(search: Search): Columns {
  const { stakes, evaluator } = search;
  // A money cube with more levels than a match can have is taken as unlimited, so that a few states stand for all.
  const unlimited = stakes.mayDouble[0].length > evaluator.tables.shortBearoff.mostLevels;
  // The two states of the highest level are dead cubes, which pay in proportion to the cubeless equity.
  const cubes = range(Math.min(stakes.cubeStates, unlimited ? 3 : Math.max(3, stakes.cubeStates - 2)));
  const doubleOf = (player: number, cube: number): Double[] => {
    const doubled = search.doubledState(player, cube);
    if (doubled === NO_DOUBLE) return [];
    if (doubled < cubes.length) return [{ column: 1 + cube, taken: 1 + doubled, factor: 1, offset: 0 }];
    if (unlimited) return [{ column: 1 + cube, taken: 1 + doubled - 2, factor: 2, offset: 0 }];
    const [win, , , loss] = stakes.payoffs[player][levelOf(doubled)];
    return [
      { column: 1 + cube, taken: 0, factor: Math.fround((win - loss) / 2), offset: Math.fround((win + loss) / 2) },
    ];
  };
  return {
    count: roundedUp(1 + cubes.length, LANES),
    win: stakes.payoffs.map((levels) => [0, ...cubes.map(levelOf)].map((level) => levels[level][0])),
    doubles: range(2).map((player) => cubes.flatMap((cube) => doubleOf(player, cube))),
  };
}

/** Let `player` double where that is best, then restate the pairs for the other player, who has just moved. */
function decideAndTurn(
  rolling: Float32Array,
  { win, doubles, count }: Columns,
  player: number,
  turned: Float32Array,
): void {
  for (let k = 0; k < rolling.length; k++) turned[k] = -rolling[k];
  for (const { column, taken, factor, offset } of doubles[player])
    for (let pair = 0; pair < rolling.length; pair += count) {
      const takenOrPassed = Math.min(Math.fround(factor * rolling[pair + taken]) + offset, win[player][column]);
      turned[pair + column] = -Math.max(rolling[pair + column], takenOrPassed);
    }
}

/**
 * Room for tables of the given lengths, and a function on them. That fills `mean` with the mean over the rolls of the
 * best row of `moved` that a player's home can be played to.
 */
function workspace(sides: Side[], lengths: number[]) {
  const lists = sides.flatMap(({ plays, starts }) => [plays, starts]);
  const sizes = [...lists.map(({ length }) => length), ...lengths];
  const [{ meanOfBest, memory }, rooms] = newKernels(sizes.map((size) => 4 * size));
  const arrays = rooms.map((room, k) => new Float32Array(memory.buffer, room, sizes[k]));
  for (const [k, list] of lists.entries()) new Int32Array(memory.buffer, rooms[k]).set(list);
  const roll = (player: number, home: number, moved: Float32Array, mean: Float32Array) => {
    const starts = rooms[2 * player + 1] + 4 * ROLLS.length * home;
    meanOfBest(moved.byteOffset, mean.length, rooms[2 * player], starts, mean.byteOffset);
  };
  return { roll, tables: arrays.slice(lists.length) };
}

function asValue(equities: Float32Array, stakes: Stakes): Value {
  const value = new Float64Array(EQUITIES + stakes.cubeStates);
  [value[0], value[3]] = [(1 + equities[0]) / 2, (1 - equities[0]) / 2];
  for (const [cube, equity] of equities.subarray(1, 1 + Math.min(3, stakes.cubeStates)).entries())
    value[EQUITIES + cube] = equity;
  return value;
}

/** For a position that `isShort`. */
export async function solve(search: Search, position: Position): Promise<Solution> {
  const { evaluator, stakes, pause } = search;
  const [mover, opponent] = [sideOf(evaluator, position), sideOf(evaluator, flipped(position))];
  const columns = columnsOf(search);
  const { count } = columns;
  const width = opponent.places.size * count;
  const { roll, tables } = workspace([mover, opponent], [mover.places.size * width, width, width, width]);
  // `moved` is the mover's home × the opponent's × column, for having just moved there. The others are for one home.
  const [moved, rolling, answered, replying] = tables;
  for (let k = 0; k < width; k += count) moved.set(columns.win[0], k);
  const pairs = range(opponent.places.size).map((home) => replying.subarray(home * count, (home + 1) * count));
  for (let home = 1; home < mover.places.size; home++) {
    await pause?.();
    roll(0, home, moved, rolling);
    decideAndTurn(rolling, columns, 0, answered);
    answered.set(columns.win[1]);
    for (let theirs = 0; theirs < pairs.length; theirs++) roll(1, theirs, answered, pairs[theirs]);
    decideAndTurn(replying, columns, 1, moved.subarray(home * width));
  }
  const values = range(mover.places.size).map((home) => asValue(moved.subarray((home + 1) * width - count), stakes));
  const afterMove = (result: Position) => values[mover.places.get(evaluator.homeIndex(result, false)) as number];
  return { beforeRoll: asValue(rolling.subarray(-count), stakes), afterMove };
}
