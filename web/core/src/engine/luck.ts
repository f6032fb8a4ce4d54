/** What a roll gains over the mean roll, in normalised equity for the roller, by the raw net. */
import { flipped, type GameState, moversPosition } from "../game/state";
import { sum } from "../numbers";
import { ROLL_CHANCES, ROLLS, toBoard } from "./boards";
import type { Evaluator } from "./evaluator";
import { lookAhead } from "./lookahead";
import { EQUITY } from "./neural";
import { stakesOf } from "./stakes";

export function luck(evaluator: Evaluator, state: GameState, opening = false): number {
  const [stakes, position] = [stakesOf(evaluator.tables.matchEquities, state), moversPosition(state)];
  const byRoll = (player: number) =>
    lookAhead(evaluator, stakes, player, toBoard(player ? flipped(position) : position)).map(
      ({ values, best }) => values[best[EQUITY]][EQUITY],
    );
  const ours = byRoll(0);
  const rolled = ours[ROLLS.findIndex((roll) => String(roll) === String(state.dice?.toSorted().reverse()))];
  if (!opening) return rolled - sum(ours.map((equity, roll) => ROLL_CHANCES[roll] * equity));
  // An opening roll is never a double, and might as well have been the opponent's.
  const leads = byRoll(1).flatMap((theirs, roll) => (ROLLS[roll][0] === ROLLS[roll][1] ? [] : ours[roll] - theirs));
  return rolled - sum(leads) / leads.length / 2;
}
