/** What the player should check, and what stops the advice. */
import type { Reading } from "../../mobile_export/app/lib";
import { rearmost } from "../../mobile_export/app/lib/moves";
import { sum } from "../../mobile_export/app/lib/numbers";
import { type Game, positionOf } from "../../mobile_export/app/lib/position";
import { describe, placeName } from "./diagram";

const SIDES = ["light", "dark"] as const;
const total = (position: number[]) => sum(position.filter((count) => count > 0));

/** `settled` holds the places that the player has opened. */
export function layoutDoubts(
  reading: Reading,
  game: Game,
  settled: Set<number>,
): { places: Set<number>; messages: string[] } {
  const likeliest = reading.alternatives.filter(
    ({ place }, k, all) => all.findIndex((other) => other.place === place) === k,
  );
  const rivals = likeliest.slice(0, 4).filter(({ place }) => !settled.has(place));
  const hidden = reading.hidden.filter((place) => !settled.has(place));
  const messages = rivals.map(
    ({ place, count }) => `${placeName(game, place)} may hold ${describe(count)}, not ${describe(game.layout[place])}.`,
  );
  if (hidden.length) messages.push("A hand, a cup or the photo's edge hides the marked points.");
  if (!reading.sure && (likeliest.length > 4 || !(likeliest.length || reading.hidden.length))) {
    messages.push("The photo is hard to read; check every point, or retake it from above in even light.");
  }
  for (const side of SIDES) {
    const position = positionOf(game, side);
    if (total(position) < 15 && rearmost(position) > 6)
      messages.push(`Only ${total(position)} ${side} checkers are shown, yet ${side} is not bearing off.`);
  }
  return { places: new Set([...rivals.map(({ place }) => place), ...hidden]), messages };
}

export function whyUnplayable(game: Game): string | null {
  for (const side of SIDES) {
    const count = total(positionOf(game, side));
    if (count > 15) return `There are ${count} ${side} checkers, more than 15; tap a point to take one away.`;
    if (count === 0)
      return `There are no ${side} checkers, so the game is over; tap a point to add any that were missed.`;
  }
  return null;
}
