/**
 * The match being played at the table, apart from whatever position is on screen.
 * It follows one position, the latest photographed or pasted, and hands its score and cube on to the next photo.
 */
import { CENTRED, type Colour, gameSeen, MONEY, positionOf, START, type Stakes } from "bgvision-kit";
import type { Seen, Shot } from "../../worker/protocol";
import { type Cube, type Entry, entryFor, type FullGame, same, versionOf } from "./entry";

/** After so long with no photo, the players may have gone on to other games. */
const LONGEST_PAUSE_MS = 60 * 60 * 1000;
/** How far, in RGB, one board's colours may move between photos. */
const SAME_COLOUR = 70;

export interface MatchInProgress {
  /** The id of the position that it follows. */
  readonly follows: string | null;
  readonly changed: number;
  readonly stakes: Stakes;
  /** False while money play is only assumed. */
  readonly stated: boolean;
  /** Stays true until the player has looked at the score. */
  readonly scoreInDoubt: boolean;
  /** The cube of this game. */
  readonly cube: Cube;
  /** The score was set after the cube, so the game that the cube belongs to has probably ended. */
  readonly rescored: boolean;
  readonly colours: Seen["colours"] | null;
}

export const NO_MATCH: MatchInProgress = {
  follows: null,
  changed: 0,
  stakes: MONEY,
  stated: false,
  scoreInDoubt: false,
  cube: CENTRED,
  rescored: false,
  colours: null,
};

/** The match as this position shows it. Undoing a step of the position therefore undoes it for the match. */
export function matchAt(entry: Entry): MatchInProgress {
  const { game, settled } = versionOf(entry);
  const games = entry.versions.slice(0, entry.at + 1).map((version) => version.game);
  const lastChangeOf = (part: (game: FullGame) => unknown) =>
    games.findLastIndex((each, k) => k > 0 && !same(part(each), part(games[k - 1])));
  return {
    follows: entry.id,
    changed: entry.changed,
    stakes: game.stakes,
    stated: !entry.seen || settled.includes("stakes") || entry.carried.stated,
    scoreInDoubt: entry.carried.scoreInDoubt && !settled.includes("stakes"),
    cube: game.cube,
    rescored: lastChangeOf(({ stakes }) => [stakes.matchLength, stakes.score]) > lastChangeOf(({ cube }) => cube),
    colours: entry.seen?.colours ?? null,
  };
}

export const isOpening = (game: FullGame): boolean => same(positionOf(game, "light"), START);

function isSameBoard({ colours }: MatchInProgress, seen: Seen): boolean {
  const near = (a: Colour, b: Colour) => Math.hypot(...a.map((value, k) => value - b[k])) < SAME_COLOUR;
  const parts = ["light", "dark", "surface"] as const;
  return colours !== null && parts.every((part) => near(colours[part], seen.colours[part]));
}

/** What the photo surely shows beats what is carried over. Whatever is carried on a guess is left in doubt. */
export function entryForShot({ seen, thumbnail }: Shot, match: MatchInProgress): Entry {
  const { stakes, rescored, stated } = match;
  const board = gameSeen(seen);
  const sameSitting = isSameBoard(match, seen) && Date.now() - match.changed < LONGEST_PAUSE_MS;
  const sameGame = sameSitting && !rescored && !isOpening(board);

  const { value, sure, seen: found } = seen.cube;
  const lastCube = match.cube.value > 1 && !isOpening(board) && !(sure && value > 1) ? match.cube : null;
  const carriesCube = lastCube && sameGame && !(sure && found);
  const cube = stakes.crawford ? CENTRED : carriesCube ? lastCube : board.cube;
  const game = { ...board, cube, stakes };
  const scoreInDoubt = stakes.matchLength > 0 && (match.scoreInDoubt || !(sameSitting && (rescored || sameGame)));
  const carried = { cube: stakes.crawford ? null : lastCube, scoreInDoubt, stated };
  return { ...entryFor(game, seen.colours), seen, thumbnail, carried };
}
