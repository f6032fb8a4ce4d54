/** Every open doubt of a position. Those about the roll, the turn, the direction and the stakes are made here. */
import { CENTRED, type Die, gameSeen, HOMES, otherSide, type Point, range, SIDES } from "bgvision-kit";
import type { Seen } from "../../worker/protocol";
import type { Doubt } from "./doubt";
import { confirm, type Edit, placeTopic, setCube, setHome, setTurn } from "./edits";
import { type Entry, type FullGame, same, type Topic, versionOf } from "./entry";
import { checkerDoubts } from "./layout-doubts";
import { isOpening } from "./match-in-progress";
import { cubeText, homeText, rollText } from "./words";

const LEAST_HOME_CHANCE = 0.03;

function regionAround(seen: Seen, things: { centre: Point; size: number }[]): Point[] {
  const corners = things.flatMap(({ centre, size }) => [-size, size].map((reach) => centre.map((x) => x + reach)));
  return corners.length ? corners : seen.areas.flat();
}

/** Beside a real board, dice are spares unless they are the only pair. */
function diceInPlay({ dice, drawn }: Seen): Seen["dice"] {
  const onBoard = dice.filter(({ half }) => half);
  return drawn || (!onBoard.length && dice.length === 2) ? dice : onBoard;
}

function whyNoSureRoll(seen: Seen): string {
  const dice = diceInPlay(seen);
  const lies = (where: Die["half"]) => seen.roll && !seen.drawn && dice.some(({ half }) => half === where);
  if (lies("bar")) return "A die lies on the bar, so this may be no roll.";
  if (lies(null)) return "The dice lie beside the board, so they may have been put away.";
  if (seen.roll) return `The dice seem to show ${rollText(seen.roll)}, but are hard to read.`;
  if (!dice.length)
    return `No dice were found, but they could have been missed${seen.drawn ? ", or the roll given in words" : ""}.`;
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

/** The cube is doubted when it is hard to read, or when this photo does not confirm the one of the match so far. */
function cubeDoubt(entry: Entry, seen: Seen, game: FullGame): Doubt | null {
  const [{ sure, seen: found }, shown] = [seen.cube, gameSeen(seen, game.lightHome).cube];
  const last = same(game.stakes.score, entry.versions[0].game.stakes.score) ? entry.carried.cube : null;
  if (sure && !last && same(shown, game.cube)) return null;
  // Most turned cubes are at 2, whatever they seem to show.
  const faces = found && found.face > 2 && found.face < 64 ? [found.face, 2] : [2];
  const turned = faces.flatMap((face) => SIDES.map((side) => ({ value: face, owner: side })));
  const cubes = [...(last ? [last] : []), ...(sure ? [shown] : [CENTRED, ...turned])];
  const sentences = [
    found ? `The cube seems to show ${found.face}${sure ? "" : ", but is unclear"}.` : "The photo shows no clear cube.",
    ...(last ? [`It was last ${cubeText(last)}.`] : []),
    `It is taken as ${cubeText(game.cube)}.`,
  ];
  return {
    topic: "cube",
    label: "Cube",
    message: sentences.join(" "),
    region: regionAround(seen, found ? [found] : []),
    places: [],
    choices: cubes
      .filter((cube, k) => !same(cube, game.cube) && cubes.findIndex((other) => same(other, cube)) === k)
      .map((cube) => ({ label: `the cube ${cubeText(cube)}`, edit: setCube(cube) })),
    openEnded: false,
  };
}

function scoreDoubt({ carried }: Entry, seen: Seen): Doubt | null {
  if (!carried.scoreInDoubt) return null;
  return {
    topic: "stakes",
    label: "Score",
    message: "The score is kept from before, but this may be another game or another board.",
    region: seen.areas.flat(),
    places: [],
    choices: [],
    openEnded: true,
  };
}

export function doubtsOf(entry: Entry): Doubt[] {
  const [{ seen }, version] = [entry, versionOf(entry)];
  if (!seen) return [];
  const { game, settled } = version;
  const aboutGame = [
    diceDoubt(seen),
    turnDoubt(seen, game),
    directionDoubt(seen, game),
    cubeDoubt(entry, seen, game),
    scoreDoubt(entry, seen),
  ];
  return [...aboutGame, ...checkerDoubts(seen, version)]
    .filter((doubt) => doubt !== null)
    .filter(({ topic }) => !settled.includes(topic));
}

/** What the advice takes for granted, since neither the photo nor the player has said. */
export function assumptionsOf(entry: Entry): { topic: Topic; text: string; cure: string }[] {
  const [{ seen, carried }, { game, settled }] = [entry, versionOf(entry)];
  if (!seen) return [];
  const money = !game.stakes.matchLength && !carried.stated;
  const centred = !seen.cube.seen && game.cube.value === 1 && !game.stakes.crawford && !isOpening(game);
  return [
    ...(money ? [{ topic: "stakes" as const, text: "money play", cure: "Set the score" }] : []),
    ...(centred ? [{ topic: "cube" as const, text: "a centred cube", cure: "Set the cube" }] : []),
  ].filter(({ topic }) => !settled.includes(topic));
}

/** The player says that these are right as they stand. A group is settled through its places. */
export const confirmDoubts = (doubts: readonly Doubt[]): Edit =>
  confirm(doubts.flatMap(({ topic, places }) => (places.length ? places.map(placeTopic) : [topic])));

/** Settling some places can bring a doubt about another forward, so this settles every one. */
export const confirmAll = (doubts: readonly Doubt[]): Edit =>
  confirm([...doubts.map(({ topic }) => topic), ...range(26).map(placeTopic), "photo"]);
