/** The game that a reading suggests. */

import { type Game, HOMES } from "../game/position";
import { argmax } from "../numbers";
import type { Kit } from "./kit";
import type { Reading } from "./types";

export interface Guess {
  game: Game;
  doubted: Record<"direction" | "dice" | "turn", boolean>;
}

export async function guessGame(_kit: Kit, reading: Reading): Promise<Guess> {
  const lightHome = HOMES[argmax(HOMES.map((home) => reading.homes[home]))];
  const turn = reading.turns[lightHome];
  return {
    game: { layout: [...reading.layout], lightHome, onRoll: turn.onRoll, dice: reading.roll },
    doubted: { direction: !reading.homeSure, dice: !reading.roll || !reading.rollSure, turn: !turn.sure },
  };
}
