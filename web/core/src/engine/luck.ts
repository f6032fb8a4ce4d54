/** What a roll gains over the mean roll, in normalised equity for the roller, by the raw net. */
import { flipped, type GameState, moversPosition } from "../game/state";
import { sum } from "../numbers";
import { EQUITIES, ROLL_CHANCES, ROLLS, rollOf } from "./boards";
import type { Evaluator } from "./evaluator";
import { stakesOf } from "./stakes";

export function luck(evaluator: Evaluator, state: GameState, opening = false): number {
  if (!state.dice) throw new Error("Only a roll has luck; give the state its dice.");
  const [stakes, position] = [stakesOf(evaluator.tables.matchEquities, state), moversPosition(state)];
  const byRoll = (player: number) =>
    evaluator.bestPlays(stakes, player, player ? flipped(position) : position, [EQUITIES]).map(([{ worth }]) => worth);
  const ours = byRoll(0);
  const rolled = ours[rollOf(...state.dice)];
  if (!opening) return rolled - sum(ours.map((equity, roll) => ROLL_CHANCES[roll] * equity));
  // An opening roll is never a double, and might as well have been the opponent's.
  const leads = byRoll(1).flatMap((theirs, roll) => (ROLLS[roll][0] === ROLLS[roll][1] ? [] : ours[roll] - theirs));
  return rolled - sum(leads) / leads.length / 2;
}
