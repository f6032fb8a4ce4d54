/** What is wrong with a picture, in a player's words. "Light" and "dark" are kept for the two sides. */
import type { Flaw } from "bgvision-kit";
import type { Seen } from "../../worker/protocol";
import { capitalised } from "./words";

/** In the order in which to mend them. */
export const FLAW_WORDS: Record<Flaw, { cause: string; cure: string }> = {
  second_board: { cause: "it shows a second board", cure: "keep the other board out of the frame" },
  cropped: { cause: "the board is cut off", cure: "move back" },
  small: { cause: "the board is small in it", cure: "move closer" },
  steep: { cause: "it was taken from low down", cure: "hold the phone higher" },
  dark: { cause: "it is dim", cure: "turn on a lamp" },
  blurred: { cause: "it is blurred", cure: "hold the phone still" },
  glare: { cause: "it has glare", cure: "move out of the glare" },
  loose_outline: { cause: "the board's edges are unclear", cure: "show all four corners" },
  close_colours: { cause: "the two colours look alike", cure: "find whiter, more even lighting" },
  tall_stack: { cause: "a tall stack may hold more than it shows", cure: "tap any stack that has a number on it" },
};

export const worstFlaws = (flaws: readonly Flaw[]): Flaw[] =>
  (Object.keys(FLAW_WORDS) as Flaw[]).filter((flaw) => flaws.includes(flaw)).slice(0, 2);

export const cureFor = (flaws: Flaw[]) => worstFlaws(flaws).map((flaw) => capitalised(FLAW_WORDS[flaw].cure))[0];

/** What stands between this reading and a sure one. */
export function hintFor(seen: Seen): string {
  if (seen.layoutSure) return cureFor(seen.flaws) ?? "Move closer to show the dice";
  if (seen.hidden.length && !seen.flaws.includes("cropped")) return "A hand or a cup is in the way";
  return cureFor(seen.flaws) ?? "Some checkers are unclear; hold the phone higher, or shoot now";
}
