import type { Point } from "bgvision-kit";
import type { Edit } from "./edits";
import type { Topic } from "./entry";

export interface Choice {
  readonly label: string;
  readonly edit: Edit;
}

/** Something that the photo leaves unsure, and that the player has not settled. */
export interface Doubt {
  readonly topic: Topic;
  readonly label: string;
  readonly message: string;
  /** The part of the photo to show is the box around these. */
  readonly region: Point[];
  /** The places to mark on the board. */
  readonly places: number[];
  /** What else may be true. Each is searched, to learn whether the advice depends on it. */
  readonly choices: Choice[];
  /** Whether the truth may lie outside the choices, so that they cannot show the advice to be safe. */
  readonly openEnded: boolean;
}
