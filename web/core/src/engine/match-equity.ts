/** Neil Kazaross's match equity table (Kazaross-XG2); its notice is in the kit's `search.json`. */
import { away, type GameState } from "../game/state";
import { clamp } from "../numbers";
import type { MatchEquities } from "./tables";

/** A cube action as the doubler's chances of winning the match. */
export interface AtScore {
  noDouble: number;
  doubleTake: number;
  doublePass: number;
  /** The least chance of winning the game with which to take: with no gammons, and with every redouble on time. */
  takePoint: number;
}

/** At the start of a game. Unless `crawfordPlayed`, a game in which one side is 1 away is the Crawford game. */
function matchWinningChance(table: MatchEquities, ours: number, theirs: number, crawfordPlayed: boolean): number {
  if (ours <= 0 || theirs <= 0) return +(ours <= 0);
  const [most, longest] = [Math.max(ours, theirs), table.preCrawford.length];
  if (most > longest) {
    const cause = `The match equity table ends at ${longest} away, and a player is ${most} away`;
    throw new Error(`${cause}; such a score plays much like money, so choose a money game.`);
  }
  if (crawfordPlayed && theirs === 1) return table.postCrawford[ours - 1];
  if (crawfordPlayed && ours === 1) return 1 - table.postCrawford[theirs - 1];
  return table.preCrawford[ours - 1][theirs - 1];
}

/** The chance that the player on roll wins the match, once this game has given them `points`, or taken them. */
export function chanceAfter(table: MatchEquities, state: GameState, points: number): number {
  const [ours, theirs] = [away(state, state.turn), away(state, -state.turn)];
  return matchWinningChance(
    table,
    ours - Math.max(points, 0),
    theirs + Math.min(points, 0),
    ours === 1 || theirs === 1,
  );
}

/** For a double from `cube`. `taker` is 1 for the player on roll and -1 for the other. */
function takePoint(table: MatchEquities, state: GameState, taker: number, cube: number): number {
  const [lost, passed, won] = [-2, -1, 2].map((cubes) => taker * chanceAfter(table, state, taker * cubes * cube));
  const mayRedouble = away(state, taker * state.turn) > 2 * cube && 2 * cube !== 2 ** state.largestCubeLog;
  const cashPoint = mayRedouble ? 1 - takePoint(table, state, -taker, 2 * cube) : 1;
  return (cashPoint * (passed - lost)) / (won - lost);
}

/** From the doubler's three normalised equities; null for money. */
export function atScore(table: MatchEquities, state: GameState, equities: number[]): AtScore | null {
  if (!state.matchLength) return null;
  const [win, loss] = [chanceAfter(table, state, state.cube), chanceAfter(table, state, -state.cube)];
  const [noDouble, doubleTake, doublePass] = equities.map((equity) =>
    clamp(loss + ((win - loss) * (equity + 1)) / 2, 0, 1),
  );
  return { noDouble, doubleTake, doublePass, takePoint: takePoint(table, state, -1, state.cube) };
}
