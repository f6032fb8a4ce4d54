/** eXtreme Gammon's ID: `board:cube:owner:turn:dice:bottom score:top score:rules:length:max cube`. */
import { type GameState, LARGEST_CUBE_LOG, LARGEST_SCORE, type Offer } from "./state";

/** The error for an ID that is damaged. */
export const badId = (cause: string): Error => new Error(`${cause}; copy the whole ID again.`);

export function xgidOf(state: GameState): string {
  const board = state.board.map((count) =>
    count ? String.fromCharCode((count > 0 ? 64 : 96) + Math.abs(count)) : "-",
  );
  const dice = state.offer ?? state.dice?.join("") ?? "00";
  const rules = state.matchLength ? +state.crawford : +state.jacoby + 2 * +state.beavers;
  const fields = [board.join(""), Math.log2(state.cube), state.cubeOwner, state.turn, dice];
  return `XGID=${[...fields, state.bottomScore, state.topScore, rules, state.matchLength, state.largestCubeLog].join(":")}`;
}

const wrong = (field: string, found: string, expected: string) =>
  badId(`The XGID's ${field} field is '${found.slice(0, 40)}', but must be ${expected}`);

function numberIn(field: string, text: string, lowest: number, highest: number): number {
  if (!/^-?[0-9]{1,6}$/.test(text) || +text < lowest || +text > highest)
    throw wrong(field, text, `a number from ${lowest} to ${highest}`);
  return 0 + +text;
}

function countOf(letter: string): number {
  const code = letter.charCodeAt(0);
  return letter === "-" ? 0 : code < 96 ? code - 64 : 96 - code;
}

/** Parse the fields, without the `XGID=` prefix. The last one may be missing, as in early XGIDs. */
export function fromXgid(text: string): GameState {
  const fields = text.split(":");
  if (fields.length !== 9 && fields.length !== 10)
    throw badId(`An XGID has 10 fields between colons, but this has ${fields.length}`);
  const [board, cube, owner, turn, dice, bottomScore, topScore, rules, length, limit = "10"] = fields;
  if (!/^[-a-z]{26}$/i.test(board)) throw wrong("board", board, "26 letters and dashes");
  if (turn !== "1" && turn !== "-1") throw wrong("turn", turn, "1 or -1");
  if (!/^(00|[1-6]{2}|[DBR])$/i.test(dice)) throw wrong("dice", dice, "two digits from 1 to 6, or 00, D, B or R");
  const matchLength = numberIn("match length", length, 0, LARGEST_SCORE);
  const ruleBits = numberIn(matchLength ? "Crawford" : "Jacoby and beaver", rules, 0, matchLength ? 1 : 3);
  return {
    board: [...board].map(countOf),
    turn: +turn,
    dice: +dice ? [+dice[0], +dice[1]] : null,
    offer: dice.length === 1 ? (dice.toUpperCase() as Offer) : null,
    cube: 2 ** numberIn("cube", cube, 0, LARGEST_CUBE_LOG),
    cubeOwner: numberIn("cube owner", owner, -1, 1),
    matchLength,
    bottomScore: numberIn("bottom score", bottomScore, 0, LARGEST_SCORE),
    topScore: numberIn("top score", topScore, 0, LARGEST_SCORE),
    crawford: matchLength > 0 && ruleBits > 0,
    jacoby: !matchLength && (ruleBits & 1) > 0,
    beavers: (ruleBits & 2) > 0,
    largestCubeLog: numberIn("max cube", limit, 0, LARGEST_CUBE_LOG),
  };
}
