/** A position in an address: its XGID, and what an XGID leaves out of how the board looked. */
import { gameOf, HOMES, namedByColour, parseId, SIDES, type SideColours, toXgid } from "bgvision-kit";
import { type Entry, type FullGame, versionOf } from "./entry";

const PLAIN_HOME = "bottom-right";

export function linkText(entry: Entry): string {
  const [{ game }, { colours }] = [versionOf(entry), entry];
  const hex = (colour: number[]) => colour.map((value) => Math.round(value).toString(16).padStart(2, "0")).join("");
  const named = colours && namedByColour(colours);
  return [
    toXgid(game),
    ...(game.lightHome === PLAIN_HOME ? [] : [`home=${game.lightHome}`]),
    ...(named ? SIDES.map((side) => `${side}=${hex(colours[side])}`) : []),
  ].join("&");
}

/** Takes any text with one ID in it, and throws a sentence for the player otherwise. */
export function readLink(text: string): { game: FullGame; colours: SideColours | null } {
  const field = (name: string, form: string) => new RegExp(`&${name}=(${form})`).exec(text)?.[1];
  const lightHome = HOMES.find((home) => field("home", home)) ?? PLAIN_HOME;
  const [light, dark] = SIDES.map((side) =>
    field(side, "[0-9a-f]{6}")
      ?.match(/../g)
      ?.map((pair) => Number.parseInt(pair, 16)),
  );
  return { game: gameOf(parseId(text), lightHome), colours: light && dark ? { light, dark } : null };
}
