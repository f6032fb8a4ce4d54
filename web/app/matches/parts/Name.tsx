import { SIDES } from "bgvision-kit";
import type { Player } from "../model/record";

/** A player's name after a swatch of their checkers. It cannot turn the text around it the other way. */
export const Name = ({ of, among }: { of: Player; among: readonly string[] }) => (
  <span class="name">
    <span class={`swatch ${SIDES[of]}`} />
    <bdi>{among[of]}</bdi>
  </span>
);
