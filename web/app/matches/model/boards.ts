/** A match's states and plays, as the diagram takes them. Player 0 has the light checkers. */
import { gameOf, type Home, layoutOf, type Move, type Position, parseId, SIDES } from "bgvision-kit";
import type { Shown } from "../../ui/board/Arrows";
import { type FullGame, same } from "../../ui/model/entry";
import type { Hop, Player } from "./record";

/** In place of a player, `atBottom` may say where light bears off. */
export function boardOf(xgid: string, atBottom: Player | Home): FullGame {
  const state = parseId(xgid);
  const lightHome = typeof atBottom === "string" ? atBottom : atBottom ? "top-right" : "bottom-right";
  return { ...gameOf(state), lightHome, layout: layoutOf(state.board, lightHome, SIDES[0]) };
}

export const hopsOf = ({ steps }: Move): Hop[] => steps.map(({ source, target }) => [source, target]);

export const drawn = (hops: readonly Hop[] = [], best = false): Shown => ({
  steps: hops.map(([source, target]) => ({ source, target, hit: false })),
  best,
});

/** The one of `plays` that the hops make. */
export const playMadeBy = (hops: readonly Hop[], before: Position, plays: readonly Move[]): Move | undefined =>
  plays.find(({ result }) => same(result, afterHops(before, hops)));

/** With no look at the rules. */
export function afterHops(before: Position, hops: readonly Hop[]): Position {
  const position = [...before];
  for (const [source, target] of hops) {
    position[source]--;
    if (target && position[target] < 0) [position[0], position[target]] = [position[0] + position[target], 0];
    if (target) position[target]++;
  }
  return position;
}
