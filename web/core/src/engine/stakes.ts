/**
 * What each result is worth as the cube is turned, so that money and match play share one cube model.
 *
 * Player 0 is on roll at the root. A cube state is a number: 0 is the cube as it stands, and after `level` more doubles
 * it is `2 * level - 1 + owner`.
 */

import { away, type GameState, LARGEST_CUBE_LOG } from "../game/state";
import { range } from "../numbers";
import { OUTCOME_POINTS } from "./boards";
import { chanceAfter } from "./match-equity";
import type { MatchEquities } from "./tables";

export const PRESENT = 0;
export const NO_DOUBLE = -1;

/** Payoffs are normalised: a single game at the present cube is ±1. */
export interface Stakes {
  /** player × level × outcome, for every level that the cube can reach. */
  payoffs: number[][][];
  /** player × level: at level 0 with the cube as it stands, and above that when the player owns it. */
  mayDouble: boolean[][];
  /** player × level × outcome: the payoffs normalised for that level's cube. For money, level 0 stands for all. */
  aims: number[][][];
  cubeStates: number;
  /** A double from one of so many lowest levels may be beavered. */
  beaverLevels: number;
}

export const levelOf = (cube: number): number => (cube + 1) >> 1;

function whoMayDouble(state: GameState): boolean[][] {
  const allowed = [state.turn, -state.turn].map((seat) =>
    range(LARGEST_CUBE_LOG + 1).map((level) => {
      const cube = state.cube * 2 ** level;
      if (state.crawford || level === LARGEST_CUBE_LOG) return false;
      if (state.largestCubeLog && cube >= 2 ** state.largestCubeLog) return false;
      if (state.matchLength && cube >= away(state, seat)) return false;
      return level > 0 || state.cubeOwner !== -seat;
    }),
  );
  const levels = allowed[0].findIndex((ours, level) => !ours && !allowed[1][level]) + 1;
  return allowed.map((row) => row.slice(0, levels));
}

const forBoth = (worth: number[][]) => [worth, worth.map((row) => row.map((_, outcome) => -row[(outcome + 3) % 6]))];

const normalised = (worth: number[], [win, , , loss]: number[]) =>
  worth.map((chance) => (2 * chance - win - loss) / (win - loss));

export function stakesOf(table: MatchEquities, state: GameState): Stakes {
  const mayDouble = whoMayDouble(state);
  const points = mayDouble[0].map((_, level) => OUTCOME_POINTS.map((won) => won * 2 ** level));
  let [worth, aims] = [points, points.slice(0, 1)];
  if (state.matchLength) {
    chanceAfter(table, state, 0); // Refuses a score beyond the table.
    const chances = points.map((row) => row.map((won) => chanceAfter(table, state, state.cube * won)));
    worth = chances.map((row) => normalised(row, chances[0]));
    aims = chances.map((row) => normalised(row, row));
  } else if (state.jacoby && !state.cubeOwner) {
    // Under the Jacoby rule gammons count only once the cube is turned. It nearly always is, so the aims keep them.
    worth[0] = worth[0].map(Math.sign);
  }
  const beaverLevels = state.beavers && !state.matchLength ? Math.max(0, points.length - 2) : 0;
  return { payoffs: forBoth(worth), mayDouble, aims: forBoth(aims), cubeStates: 2 * points.length - 1, beaverLevels };
}
