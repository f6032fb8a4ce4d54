/** Neil Kazaross's match equity table (Kazaross-XG2); its notice is in the kit's `search.json`. */
import { away, type GameState } from "../game/state";
import type { MatchEquities } from "./tables";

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
