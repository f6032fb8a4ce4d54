/** What a photo suggests about the direction of play, the roll and the turn. */
import type { Kit } from "./kit";
import { argmax, squaredDistance } from "./numbers";
import { bottomSide, type Game, HOMES, otherSide, positionOf, type Side } from "./position";
import type { Die, Reading } from "./reader";

const START = "0,-2,0,0,0,0,5,0,3,0,0,0,-5,5,0,0,0,-3,0,-5,0,0,0,0,2,0";

export interface Guess {
  game: Game;
  doubted: Record<"direction" | "dice" | "turn", boolean>;
}

function diceInPlay({ dice }: Reading): Die[] {
  const onSurface = dice.filter(({ half }) => half === "left" || half === "right");
  return onSurface.length > 1 ? onSurface : dice.filter(({ half }) => half);
}

function sideByColour({ colours }: Reading, dice: Die[]): Side | undefined {
  const owns = (side: Side) => (die: Die) =>
    squaredDistance(die.colour, colours[side]) < 60 ** 2 &&
    squaredDistance(die.colour, colours[otherSide(side)]) > 120 ** 2;
  return (["light", "dark"] as const).find((side) => dice.length && dice.every(owns(side)));
}

export async function guessGame(kit: Kit, reading: Reading): Promise<Guess> {
  const { layout } = reading;
  const { homes } = await kit.direction(Float32Array.from([...layout.slice(0, 25), -layout[25]]));
  const lightHome = HOMES[argmax([...homes])];
  const bottom = bottomSide(lightHome);
  const dice = diceInPlay(reading).sort((a, b) => b.value - a.value);
  const confidence = Math.min(...dice.map((die) => die.confidence));
  const roll: Game["dice"] =
    dice.length === 2 && confidence >= kit.settings.dice.legible ? [dice[0].value, dice[1].value] : null;

  // Players roll on their right; at the start each rolls one die, and the higher moves.
  const rollers = dice
    .filter(({ half }) => half !== "bar")
    .map(({ half }) => (half === "right" ? bottom : otherSide(bottom)));
  const opening =
    roll && roll[0] !== roll[1] && rollers.length === 2 && String(positionOf({ layout, lightHome }, "light")) === START;
  const byHalf = new Set(rollers).size === 1 || opening ? rollers[0] : undefined;
  const byColour = sideByColour(reading, dice);
  return {
    game: { layout: [...layout], lightHome, onRoll: byHalf ?? byColour ?? bottom, dice: roll },
    doubted: {
      direction: Math.max(...homes) < 0.9,
      dice: !roll || confidence < kit.settings.dice.sure || rollers.length < 2,
      turn: byHalf ? byColour === otherSide(byHalf) : !byColour,
    },
  };
}
