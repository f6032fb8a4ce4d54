/** What the viewfinder asks the player to change. */
import { type Flaw, flawWords } from "bgvision-kit";
import type { Seen } from "../../worker/protocol";
import { capitalised } from "./words";

export const cureFor = (flaws: Flaw[]): string | undefined => flawWords(flaws).map(({ cure }) => capitalised(cure))[0];

/** What stands between this reading and a sure one. */
export function hintFor(seen: Seen): string {
  if (seen.layoutSure) return cureFor(seen.flaws) ?? "Move closer to show the dice";
  if (seen.hidden.length && !seen.flaws.includes("cropped")) return "A hand or a cup is in the way";
  return cureFor(seen.flaws) ?? "Some checkers are unclear; hold the phone higher, or shoot now";
}
