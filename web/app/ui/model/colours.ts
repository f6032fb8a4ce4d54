/** The checkers are drawn in the photo's colours: lit well where those name the sides, and else moved apart. */
import { type Colour, namedByColour, type SideColours } from "bgvision-kit";

const PLAIN: SideColours = { light: [245, 240, 228], dark: [42, 39, 40] };
/** As WCAG measures it. */
export const LEAST_CONTRAST = 4.5;
/** Green felt would hide green checkers. */
const NEUTRAL_BOARD = { "--field": "#cfc6b4", "--pale": "#e9e3d5", "--deep": "#a99f8b" };
const WELL_LIT = 190;

function luminance(colour: Colour): number {
  const [red, green, blue] = colour.map((value) => ((value / 255 + 0.055) / 1.055) ** 2.4);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

export const contrast = (light: Colour, dark: Colour): number => (luminance(light) + 0.05) / (luminance(dark) + 0.05);

export function sideColours({ light, dark }: SideColours): SideColours {
  if (namedByColour({ light, dark })) {
    const gain = Math.max(1, WELL_LIT / Math.max(...light, ...dark));
    return { light: light.map((value) => gain * value), dark: dark.map((value) => gain * value) };
  }
  while (contrast(light, dark) < LEAST_CONTRAST) {
    light = light.map((value) => value + (255 - value) * 0.1);
    dark = dark.map((value) => value * 0.9);
  }
  return { light, dark };
}

/** The custom properties that the style sheet paints both sides with, and writes on them with. */
export function sideStyle(seen: SideColours | null): Record<string, string> {
  const properties = Object.entries(sideColours(seen ?? PLAIN)).flatMap(([side, colour]) => [
    [`--${side}`, `rgb(${colour.map(Math.round)})`],
    [`--on-${side}`, luminance(colour) > 0.18 ? "#000" : "#fff"],
  ]);
  return { ...Object.fromEntries(properties), ...(seen && namedByColour(seen) && NEUTRAL_BOARD) };
}
