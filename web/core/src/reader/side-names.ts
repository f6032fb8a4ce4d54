/** What to call the two sides. It follows Python's `analysis/side_names.py`, held by `corpus/names.json`. */
import type { Side } from "../game/position";
import type { Colour } from "./types";

export type SideColours = Record<Side, Colour>;

/** Each name holds up to that many degrees; beyond the last is red again. */
const HUES = { red: 15, orange: 42, yellow: 70, green: 170, blue: 260, purple: 315, pink: 345 };
/** Of 255. From here on, anyone can tell which checkers are the lighter. */
const CLEAR_LUMA_GAP = 55;

const luma = ([red, green, blue]: Colour) => 0.299 * red + 0.587 * green + 0.114 * blue;

function colourWord(colour: Colour): string {
  const value = Math.max(...colour);
  const [chroma, top] = [value - Math.min(...colour), colour.indexOf(value)];
  if (chroma / value < 0.27 || chroma < 16) return value < 95 ? "black" : value < 180 ? "grey" : "white";
  const hue = (360 + 120 * top + (60 * (colour[(top + 1) % 3] - colour[(top + 2) % 3])) / chroma) % 360;
  const name = Object.entries(HUES).find(([, end]) => hue < end)?.[0] ?? "red";
  if (value >= 170) return name;
  return name === "orange" || name === "yellow" ? "brown" : name === "pink" ? "red" : name;
}

/** When the sides differ little in brightness, more in tint, and have different words. */
export function namedByColour(colours: SideColours): boolean {
  const [light, dark] = [colours.light.map(Math.round), colours.dark.map(Math.round)];
  const gap = luma(light) - luma(dark);
  const tintGap = Math.hypot(light[0] - dark[0] - gap, light[2] - dark[2] - gap);
  return (
    Math.abs(gap) < CLEAR_LUMA_GAP && tintGap > Math.max(Math.abs(gap), 20) && colourWord(light) !== colourWord(dark)
  );
}

/** The text with "light" and "dark" replaced by the checkers' colours, where those tell the sides apart better. */
export function withSideNames(text: string, colours: SideColours | null): string {
  if (!colours || !namedByColour(colours)) return text;
  return text.replace(/\b(?:[Ll]ight|[Dd]ark)\b/g, (side) => {
    const word = colourWord(colours[side.toLowerCase() as Side].map(Math.round));
    return side in colours ? word : word[0].toUpperCase() + word.slice(1);
  });
}
