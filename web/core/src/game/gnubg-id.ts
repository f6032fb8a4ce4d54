/** GNU Backgammon's Position ID and Match ID. Its player 1 is our bottom player. */
import { range } from "../numbers";
import { BOTTOM, CENTRE, flipped, type GameState, MONEY_RULES, type Position, TOP } from "./state";
import { badId } from "./xgid";

const MATCH_BITS = {
  cube: 4,
  owner: 2,
  roller: 1,
  crawford: 1,
  phase: 3,
  decider: 1,
  doubled: 1,
  resigned: 2,
  firstDie: 3,
  secondDie: 3,
  length: 15,
  topScore: 15,
  bottomScore: 15,
  noJacoby: 1,
};
const OWNERS = [TOP, BOTTOM, null, CENTRE];
/** A money game with the bottom player to roll. */
const PLAIN_MATCH_ID = "cAkAAAAAAAAE";

/** The bits, lowest first. */
function decode(name: string, text: string, length: number): number[] {
  if (text.length !== length || !/^[A-Za-z0-9+/]*$/.test(text))
    throw badId(`The ${name} '${text.slice(0, 40)}' is not ${length} letters, digits, + or /`);
  return [...atob(text)].flatMap((byte) => range(8).map((bit) => (byte.charCodeAt(0) >> bit) & 1));
}

function positionIn(text: string): Position {
  const runs = decode("Position ID", text, 14)
    .join("")
    .split("0")
    .map((run) => run.length);
  if (runs.length < 50 || runs.slice(50).some(Boolean))
    throw badId("The Position ID's board holds more than 15 checkers a side");
  const [opponent, mover] = [0, 25].map((start) => [0, ...runs.slice(start, start + 25)]);
  if (mover.some((count, point) => count && opponent[25 - point]))
    throw badId("The Position ID's board has both players on one point");
  return mover.map((count, point) => count - opponent[25 - point]);
}

function fieldsIn(text: string): typeof MATCH_BITS {
  const bits = decode("Match ID", text, 12);
  const take = (width: number) => bits.splice(0, width).reduceRight((value, bit) => 2 * value + bit);
  return Object.fromEntries(
    Object.entries(MATCH_BITS).map(([name, width]) => [name, take(width)]),
  ) as typeof MATCH_BITS;
}

export function fromGnubgId(positionId: string, matchId = PLAIN_MATCH_ID): GameState {
  const [position, fields] = [positionIn(positionId), fieldsIn(matchId)];
  const cubeOwner = OWNERS[fields.owner];
  if (cubeOwner === null) throw badId("The Match ID's cube owner field names no player");
  const rolled = fields.firstDie > 0 || fields.secondDie > 0;
  return {
    ...MONEY_RULES,
    board: fields.roller ? position : flipped(position),
    turn: fields.roller ? BOTTOM : TOP,
    dice: rolled ? [fields.firstDie, fields.secondDie] : null,
    offer: fields.doubled && !rolled ? "D" : null,
    cube: 2 ** fields.cube,
    cubeOwner,
    matchLength: fields.length,
    bottomScore: fields.bottomScore,
    topScore: fields.topScore,
    crawford: fields.crawford > 0 && fields.length > 0,
    jacoby: !fields.noJacoby && !fields.length,
  };
}
