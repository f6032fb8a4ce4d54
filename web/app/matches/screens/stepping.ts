/** Moving through a match, with the tools, a swipe or the keys. */
import { useEffect } from "preact/hooks";
import type { Cursor } from "../model/record";
import { type MatchView, order, stopsOf, type TurnView, turnsOf } from "../model/view";
import { adjust } from "../route";

export const moveTo = ({ game, turn }: Cursor): void => adjust({ game, turn });

/** What leads to the next place in a direction, if there is one. With `wanted`, only such turns count. */
export function stepper(view: MatchView, at: Cursor, by: number, wanted?: (turn: TurnView) => unknown) {
  const places = wanted ? turnsOf(view).filter((turn) => wanted(turn.view)) : stopsOf(view);
  const ahead = places.filter((place) => order(place, at) * by > 0);
  const next = ahead.at(by > 0 ? 0 : -1);
  return next && (() => moveTo(next));
}

/** By the key's name, after `Ctrl+` or `Ctrl+Shift+` if they are held. Typing in a field is left alone. */
export function useKeys(actions: Record<string, (() => void) | undefined>): void {
  useEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const control = event.ctrlKey || event.metaKey;
      const name = control ? `Ctrl+${event.shiftKey ? "Shift+" : ""}${event.key.toLowerCase()}` : event.key;
      if (!actions[name] || event.altKey || (event.target as Element).closest("input, textarea, select")) return;
      event.preventDefault();
      actions[name]();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
}

export const placeText = (view: MatchView, { game, turn }: Cursor): string => {
  const { turns, winner } = view.games[game];
  const outOf = turn < turns.length ? `/${turns.length}` : "";
  return `Game ${game + 1}, ${outOf || winner === null ? `turn ${turn + 1}${outOf}` : "end"}`;
};
