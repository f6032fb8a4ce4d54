/** The game that a reading suggests. */
import { bottomSide, type Game, HOMES, type Home, MONEY, otherSide } from "../game/position";
import { argmax } from "../numbers";
import type { Kit } from "./kit";
import type { Reading } from "./types";

export interface Guess {
  game: Game;
  doubted: Record<"direction" | "dice" | "turn" | "cube", boolean>;
}

type Hints = Pick<Reading, "layout" | "homes" | "turns" | "roll" | "cube">;

const likeliestHome = ({ homes }: Hints): Home => HOMES[argmax(HOMES.map((home) => homes[home]))];

/** Money play is assumed. The turn and the cube's owner follow from where light bears off. */
export function gameSeen(reading: Hints, lightHome = likeliestHome(reading)): Required<Game> {
  const { value, owner } = reading.cube;
  const endsSwap = bottomSide(lightHome) !== bottomSide(likeliestHome(reading));
  return {
    layout: [...reading.layout],
    lightHome,
    onRoll: reading.turns[lightHome].onRoll,
    dice: reading.roll,
    offer: null,
    cube: { value, owner: owner && endsSwap ? otherSide(owner) : owner },
    stakes: MONEY,
  };
}

export async function guessGame(_kit: Kit, reading: Reading): Promise<Guess> {
  const [game, { homeSure, roll, rollSure, turns, cube }] = [gameSeen(reading), reading];
  const doubted = {
    direction: !homeSure,
    dice: !roll || !rollSure,
    turn: !turns[game.lightHome].sure,
    cube: !cube.sure,
  };
  return { game, doubted };
}
