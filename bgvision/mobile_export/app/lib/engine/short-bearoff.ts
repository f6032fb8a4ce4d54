/**
 * Short bear-offs, solved to the end with the cube: every pair of homes that the two sides can still reach.
 * No gammon is possible, so a pair's columns here are a cubeless equity and then an equity for each cube state.
 */
import { rearmost } from "../moves";
import { range } from "../numbers";
import { CHECKERS_A_SIDE, checkersOf, flipped, type Position, pipsOf } from "../state";
import { homeIndex } from "./bearoff";
import { boards, ROLL_CHANCES, ROLLS, replies, toBoard } from "./boards";
import { EQUITIES, newValue, type Value } from "./cube";
import type { Search } from "./search";
import { doubledState, levelOf, NO_DOUBLE, type Stakes } from "./stakes";
import type { Tables } from "./tables";

/** Values for the player on roll. Of the cube states they have the present one, and those after one double. */
export interface Solution {
  beforeRoll: Value;
  /** `result` is from the mover's side. */
  afterMove(result: Position): Value;
}

/** The homes that a side can reach, fewest pips first: all off is the first, and the present home the last. */
interface Side {
  /** Each home's place in that order, by its place in the one-sided table. */
  places: Map<number, number>;
  /** The plays of home h and roll r are the homes from `plays[starts[21 * h + r]]` to the next start. */
  plays: Int32Array;
  starts: Int32Array;
}

/** The cubeless game, then each cube state. */
interface Columns {
  /** player × column: what a win pays, or a passed double. */
  win: number[][];
  /** For each player: a column in which they may double, the column that a take leads to, and a factor on that. */
  doubles: [column: number, doubled: number, factor: number][][];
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

function isShortSide({ mostCheckers, mostHomes }: Tables["shortBearoff"], position: Position): boolean {
  const checkers = checkersOf(position);
  if (!checkers || checkers === CHECKERS_A_SIDE || rearmost(position) > 6 || Math.min(...position.slice(0, 7)) < 0)
    return false;
  const homes = reachable(position);
  return checkers <= mostCheckers || range(mostHomes + 1).some(() => homes.next().done);
}

export const isShort = (limits: Tables["shortBearoff"], position: Position): boolean =>
  isShortSide(limits, position) && isShortSide(limits, flipped(position));

function sideOf(position: Position): Side {
  const homes = [...reachable(position)]
    .map((home) => ({ board: toBoard(home), pips: pipsOf(home) }))
    .sort((a, b) => a.pips - b.pips);
  const places = new Map(homes.map(({ board }, place) => [homeIndex(board, false)[0], place]));
  const [plays, starts]: number[][] = [[], [0]];
  for (const { board } of homes)
    for (const [high, low] of ROLLS) {
      const [start, stop] = replies(board, high, low);
      for (let row = start; row < stop; row++) plays.push(places.get(homeIndex(boards[row], true)[0]) as number);
      starts.push(plays.length);
    }
  return { places, plays: Int32Array.from(plays), starts: Int32Array.from(starts) };
}

function columnsOf(stakes: Stakes, mostLevels: number): Columns {
  // A money cube with more levels than a match can have is taken as unlimited, so that a few states stand for all.
  const cubes = range(stakes.mayDouble[0].length > mostLevels ? 3 : stakes.cubeStates);
  return {
    win: stakes.payoffs.map((levels) => [0, ...cubes.map(levelOf)].map((level) => levels[level][0])),
    doubles: range(2).map((player) =>
      cubes.flatMap((cube): Columns["doubles"][number] => {
        const doubled = doubledState(stakes, player, cube);
        if (doubled === NO_DOUBLE) return [];
        return [doubled < cubes.length ? [1 + cube, 1 + doubled, 1] : [1 + cube, 1 + doubled - 2, 2]];
      }),
    ),
  };
}

/** Fill `mean` with the mean over the rolls of the best row of `moved` that `home` can be played to. */
function roll({ plays, starts }: Side, home: number, moved: Float32Array, mean: Float32Array): void {
  const width = mean.length;
  for (let k = 0; k < width; k++) {
    let total = 0;
    for (let roll = 0, slot = ROLLS.length * home; roll < ROLLS.length; roll++, slot++) {
      let best = -1e9;
      for (let play = starts[slot]; play < starts[slot + 1]; play++) {
        const equity = moved[plays[play] * width + k];
        if (equity > best) best = equity;
      }
      total += ROLL_CHANCES[roll] * best;
    }
    mean[k] = total;
  }
}

/** Let `player` double where that is best, then restate the pairs for the other player, who has just moved. */
function decidedAndTurned(rolling: Float32Array, { win, doubles }: Columns, player: number): Float32Array {
  const turned = rolling.map((equity) => -equity);
  for (const [column, doubled, factor] of doubles[player])
    for (let pair = 0; pair < rolling.length; pair += win[player].length) {
      const takenOrPassed = Math.min(factor * rolling[pair + doubled], win[player][column]);
      turned[pair + column] = -Math.max(rolling[pair + column], takenOrPassed);
    }
  return turned;
}

function asValue(equities: Float32Array, stakes: Stakes): Value {
  const value = newValue(stakes);
  [value[0], value[3]] = [(1 + equities[0]) / 2, (1 - equities[0]) / 2];
  for (const [cube, equity] of equities.subarray(1, 4).entries()) value[EQUITIES + cube] = equity;
  return value;
}

/** For a position that `isShort`. */
export async function solve({ evaluator, stakes, pause }: Search, position: Position): Promise<Solution> {
  const [mover, opponent] = [sideOf(position), sideOf(flipped(position))];
  const columns = columnsOf(stakes, evaluator.tables.shortBearoff.mostLevels);
  const count = columns.win[0].length;
  const width = opponent.places.size * count;
  /** The mover's home × the opponent's × column, for the mover, who has just moved there. */
  const moved = new Float32Array(mover.places.size * width);
  for (let k = 0; k < width; k += count) moved.set(columns.win[0], k);
  const [rolling, replying] = [new Float32Array(width), new Float32Array(width)];
  const pairs = range(opponent.places.size).map((home) => replying.subarray(home * count, (home + 1) * count));
  for (let home = 1; home < mover.places.size; home++) {
    await pause?.();
    roll(mover, home, moved, rolling);
    const answered = decidedAndTurned(rolling, columns, 0);
    answered.set(columns.win[1]);
    for (const [theirs, pair] of pairs.entries()) roll(opponent, theirs, answered, pair);
    moved.set(decidedAndTurned(replying, columns, 1), home * width);
  }
  const values = range(mover.places.size).map((home) =>
    asValue(moved.subarray((home + 1) * width - count, (home + 1) * width), stakes),
  );
  return {
    beforeRoll: asValue(rolling.subarray(-count), stakes),
    afterMove: (result) => values[mover.places.get(homeIndex(toBoard(result), false)[0]) as number],
  };
}
