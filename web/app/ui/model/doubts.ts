/** Every open doubt of a position. Those about the roll, the turn, the direction and the cube are made here. */
import { CENTRED, HOMES, otherSide, type Point, positionOf, SIDES, START } from "bgvision-kit";
import type { Seen } from "../../worker/protocol";
import type { Doubt } from "./doubt";
import { confirm, type Edit, placeTopic, setCube, setHome, setTurn } from "./edits";
import { type Entry, type FullGame, same, versionOf } from "./entry";
import { layoutDoubts } from "./layout-doubts";
import { cubeText, homeText, rollText } from "./words";

const LEAST_HOME_CHANCE = 0.03;

function regionAround(seen: Seen, things: { centre: Point; size: number }[]): Point[] {
  const corners = things.flatMap(({ centre, size }) => [-size, size].map((reach) => centre.map((x) => x + reach)));
  return corners.length ? corners : seen.areas.flat();
}

const diceInPlay = (seen: Seen) => seen.dice.filter(({ half }) => half);

function whyNoSureRoll(seen: Seen): string {
  const dice = diceInPlay(seen);
  if (seen.roll && dice.some(({ half }) => half === "bar")) return "A die lies on the bar, so this may be no roll.";
  if (seen.roll) return `The dice seem to show ${rollText(seen.roll)}, but are hard to read.`;
  if (!dice.length) return "No dice were found, but they could have been missed.";
  if (dice.length === 2) return "The dice cannot be read.";
  return `${dice.length === 1 ? "Only one die is" : `${dice.length} dice are`} in view, which makes no clear roll.`;
}

function diceDoubt(seen: Seen): Doubt | null {
  if (seen.rollSure) return null;
  const region = regionAround(seen, seen.roll ? diceInPlay(seen) : []);
  return {
    topic: "dice",
    label: "Dice",
    message: whyNoSureRoll(seen),
    region,
    places: [],
    choices: [],
    openEnded: true,
  };
}

function turnDoubt(seen: Seen, game: FullGame): Doubt | null {
  if (seen.turns[game.lightHome].sure) return null;
  const other = otherSide(game.onRoll);
  return {
    topic: "turn",
    label: "Turn",
    message: diceInPlay(seen).length ? "The dice don't show who rolled them." : "No dice show whose turn it is.",
    region: seen.areas.flat(),
    places: [],
    choices: [{ label: `${other} on roll`, edit: setTurn(other) }],
    openEnded: false,
  };
}

function directionDoubt(seen: Seen, game: FullGame): Doubt | null {
  if (seen.homeSure) return null;
  const others = HOMES.filter((home) => home !== game.lightHome).sort((a, b) => seen.homes[b] - seen.homes[a]);
  return {
    topic: "direction",
    label: "Direction",
    message: `The position also fits light bearing off at the ${homeText(others[0])}.`,
    region: seen.areas.flat(),
    places: [],
    choices: others
      .filter((home, rank) => rank === 0 || seen.homes[home] > LEAST_HOME_CHANCE)
      .map((home) => ({ label: `light's home at the ${homeText(home)}`, edit: setHome(home) })),
    openEnded: false,
  };
}

/** The cube is doubted when it is hard to read, or when the one kept from the last photo doesn't fit this one. */
function cubeDoubt(seen: Seen, game: FullGame): Doubt | null {
  const { value, owner, sure, seen: found } = seen.cube;
  const newGame = same(positionOf(game, "light"), START);
  const outdated = value !== game.cube.value && (found || newGame);
  if (sure && !outdated) return null;
  // Most turned cubes are at 2, whatever they seem to show.
  const faces = found && found.face > 2 && found.face < 64 ? [found.face, 2] : [2];
  const turned = faces.flatMap((face) => SIDES.map((side) => ({ value: face, owner: side })));
  const cubes = sure ? [{ value, owner }] : [CENTRED, ...turned];
  const shown = found ? `The cube seems to show ${found.face}` : newGame ? "This is a new game" : "The cube is unclear";
  return {
    topic: "cube",
    label: "Cube",
    message: `${shown}${found && !sure ? ", but is unclear" : ""}. It is taken as ${cubeText(game.cube)}${outdated ? ", as you set it before" : ""}.`,
    region: regionAround(seen, found ? [found] : []),
    places: [],
    choices: cubes
      .filter((cube) => !same(cube, game.cube))
      .map((cube) => ({ label: `the cube ${cubeText(cube)}`, edit: setCube(cube) })),
    openEnded: false,
  };
}

export function doubtsOf(entry: Entry): Doubt[] {
  const [{ seen }, version] = [entry, versionOf(entry)];
  if (!seen) return [];
  const { game, settled } = version;
  const aboutGame = [diceDoubt(seen), turnDoubt(seen, game), directionDoubt(seen, game), cubeDoubt(seen, game)];
  return [...aboutGame, ...layoutDoubts(seen, version)]
    .filter((doubt) => doubt !== null)
    .filter(({ topic }) => !settled.includes(topic));
}

/** The player says that these are right as they stand. A group is settled through its places. */
export const confirmDoubts = (doubts: readonly Doubt[]): Edit =>
  confirm(doubts.flatMap(({ topic, places }) => (places.length ? places.map(placeTopic) : [topic])));
