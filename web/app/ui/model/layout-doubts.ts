/** The library's doubts about the checkers, with what the screen needs: a label, a part of the photo, and edits. */
import {
  amountText,
  type Counts,
  checkersOf,
  type LayoutDoubt,
  layoutDoubts,
  positionOf,
  range,
  rearmost,
} from "bgvision-kit";
import type { Seen } from "../../worker/protocol";
import type { Choice, Doubt } from "./doubt";
import { placeTopic, setCounts, shortTopic } from "./edits";
import type { FullGame, Version } from "./entry";
import { capitalised, placeName } from "./words";

const MOST_CHOICES = 3;

function choicesOf(game: FullGame, { choices }: LayoutDoubt): Choice[] {
  const labelOf = (counts: Counts) =>
    capitalised(
      Object.entries(counts)
        .map(([place, count]) => `${amountText(count)} on ${placeName(game, +place)}`)
        .join(" and "),
    );
  const differs = (counts: Counts) => Object.entries(counts).some(([place, count]) => count !== game.layout[+place]);
  const byLabel = new Map(choices.filter(differs).map((counts) => [labelOf(counts), setCounts(counts)]));
  return [...byLabel].slice(0, MOST_CHOICES).map(([label, edit]) => ({ label, edit }));
}

function headingOf(game: FullGame, { kind, places, side }: LayoutDoubt): Pick<Doubt, "topic" | "label"> {
  if (kind === "point") return { topic: placeTopic(places[0]), label: capitalised(placeName(game, places[0])) };
  if (kind === "hidden") return { topic: kind, label: `${places.length} hidden` };
  if (!side) return { topic: "photo", label: "Photo" };
  const position = positionOf(game, side);
  const count = checkersOf(position);
  return {
    topic: shortTopic(side, count),
    label: rearmost(position) > 6 ? `Only ${count} ${side}` : `${count} ${side} left`,
  };
}

export function checkerDoubts(seen: Seen, { game, settled }: Version): Doubt[] {
  const settledPlaces = range(26).filter((place) => settled.includes(placeTopic(place)));
  return layoutDoubts(seen, game, settledPlaces).map((doubt) => ({
    ...headingOf(game, doubt),
    message: doubt.message,
    region: doubt.places.length ? doubt.places.flatMap((place) => seen.areas[place]) : seen.areas.flat(),
    places: doubt.places,
    choices: choicesOf(game, doubt),
    openEnded: doubt.kind !== "point" || doubt.choices.length > MOST_CHOICES || seen.hidden.includes(doubt.places[0]),
  }));
}
