/** What a reading says of the game. */
import { argmax, bottomSide, HOMES, type Home, otherSide } from "bgvision-kit";
import type { Seen } from "../../worker/protocol";
import type { Cube } from "./entry";

export const likeliestHome = (seen: Seen): Home => HOMES[argmax(HOMES.map((home) => seen.homes[home]))];

/** A turned cube belongs to the side whose end it lies at. */
export function cubeSeen(seen: Seen, lightHome: Home): Cube {
  const { value, owner } = seen.cube;
  const endsSwap = bottomSide(lightHome) !== bottomSide(likeliestHome(seen));
  return { value, owner: owner && endsSwap ? otherSide(owner) : owner };
}
