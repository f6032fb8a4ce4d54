/** Each change that a player can make, with what follows from it. */
import {
  CENTRED,
  CHECKERS_A_SIDE,
  checkersOf,
  type Dice,
  gameSeen,
  type Home,
  layoutOf,
  otherSide,
  positionOf,
  SIDES,
  type Side,
  type Stakes,
  signOf,
} from "bgvision-kit";
import type { Seen } from "../../worker/protocol";
import { type Cube, type FullGame, same, type Topic, type Version } from "./entry";

export type Edit = (version: Version, seen: Seen | null) => Version;

export const placeTopic = (place: number): Topic => `place:${place}`;
/** Confirming that a side is short confirms that count alone. */
export const shortTopic = (side: Side, count: number): Topic => `short:${side}:${count}`;

function changed(version: Version, change: Partial<FullGame>, topics: readonly Topic[]): Version {
  const game = { ...version.game, ...change };
  const settled = [...new Set([...version.settled, ...topics])];
  const choice = ({ layout, lightHome, onRoll, dice }: FullGame) => [layout, lightHome, onRoll, dice];
  return { ...version, game, settled, played: same(choice(game), choice(version.game)) ? version.played : null };
}

export const confirm =
  (topics: readonly Topic[]): Edit =>
  (version) =>
    changed(version, {}, topics);

/** `counts` holds signed counts by place. */
export const setCounts =
  (counts: Record<number, number>): Edit =>
  (version) => {
    const layout = version.game.layout.map((count, place) => counts[place] ?? count);
    return changed(version, { layout }, Object.keys(counts).map(Number).map(placeTopic));
  };

/** Puts one of `side`'s checkers on a place. With no side, or on the other side's place, it takes one away. */
export const placeChecker =
  (place: number, side: Side | null): Edit =>
  (version, seen) => {
    const count = version.game.layout[place];
    const adding = side && (place < 24 ? side : SIDES[place - 24]);
    const takes = !adding || signOf(adding) * count < 0;
    if (!takes && checkersOf(positionOf(version.game, adding)) >= CHECKERS_A_SIDE) return version;
    return setCounts({ [place]: takes ? count - Math.sign(count) : count + signOf(adding) })(version, seen);
  };

export const setDice =
  (dice: Dice | null): Edit =>
  (version) =>
    changed(version, { dice, offer: null }, ["dice"]);

export const setTurn =
  (onRoll: Side): Edit =>
  (version) =>
    changed(version, { onRoll, offer: onRoll === version.game.onRoll ? version.game.offer : null }, ["turn"]);

/** A photo's checkers stay where they lie, and what was guessed from the old direction is guessed again. */
export const setHome =
  (lightHome: Home): Edit =>
  (version, seen) => {
    const { game, settled } = version;
    if (!seen) {
      const layout = layoutOf(positionOf(game, "light"), lightHome, "light");
      return { ...version, game: { ...game, lightHome, layout } };
    }
    const onRoll = settled.includes("turn") ? game.onRoll : seen.turns[lightHome].onRoll;
    const asSeen = !settled.includes("cube") && same(game.cube, gameSeen(seen, game.lightHome).cube);
    const cube = asSeen ? gameSeen(seen, lightHome).cube : game.cube;
    return changed(version, { lightHome, onRoll, cube }, ["direction"]);
  };

/** The Crawford game has no cube, so a turned one rules it out for as long as it stays turned. */
function withCube(version: Version, stakes: Stakes, cube: Cube, crawford: boolean, topic: Topic): Version {
  const turned = cube.value > 1;
  const next = changed(version, { cube, stakes: { ...stakes, crawford: crawford && !turned } }, [topic]);
  return { ...next, crawfordDue: crawford && turned };
}

const isCrawford = ({ game, crawfordDue }: Version) => game.stakes.crawford || Boolean(crawfordDue);

export const setCube =
  (cube: Cube): Edit =>
  (version) =>
    withCube(version, version.game.stakes, cube, isCrawford(version), "cube");

/** The side that alone is a point from the match, so that this may be the Crawford game. */
export function atMatchPoint({ matchLength, score }: Stakes): Side | null {
  const sides = SIDES.filter((side) => score[side] === matchLength - 1);
  return sides.length === 1 ? sides[0] : null;
}

/**
 * Reaching match point starts the Crawford game, and the trailer's next points end it. `before` is the version from
 * before the player began to enter this score, so that the order of the taps does not matter.
 */
function scored(version: Version, before: Version, stakes: Stakes, seen: Seen | null): Version {
  const [old, leader] = [before.game.stakes, atMatchPoint(stakes)];
  const sameMatch = old.matchLength === stakes.matchLength;
  const trailers = (of: Stakes) => (leader ? of.score[otherSide(leader)] : 0);
  const wasThere = sameMatch && atMatchPoint(old) === leader && trailers(stakes) > 0;
  const crawford = leader !== null && (!wasThere || (isCrawford(before) && trailers(stakes) <= trailers(old)));

  // A new score is a new game, without the last one's cube, unless this very position shows it or was given it.
  const given = !seen || before.settled.includes("cube");
  const newGame = !sameMatch || !same(old.score, stakes.score);
  const own = newGame && !given ? gameSeen(seen, version.game.lightHome).cube : before.game.cube;
  const begins =
    crawford && ((sameMatch && !wasThere && !(seen?.cube.sure && seen.cube.value > 1)) || !trailers(stakes));
  return withCube(version, stakes, begins ? CENTRED : own, crawford, "stakes");
}

/** 0 is money. A score that doesn't fit the length starts again. */
export const setMatchLength =
  (matchLength: number, before: Version): Edit =>
  (version, seen) => {
    const { stakes } = version.game;
    if (matchLength === stakes.matchLength) return changed(version, {}, ["stakes"]);
    const fits = stakes.matchLength > 0 && SIDES.every((side) => stakes.score[side] < matchLength);
    const score = fits ? stakes.score : { light: 0, dark: 0 };
    return scored(version, before, { ...stakes, matchLength, score, jacoby: false, beavers: false }, seen);
  };

export const setScore =
  (side: Side, points: number, before: Version): Edit =>
  (version, seen) => {
    const { stakes } = version.game;
    if (points === stakes.score[side]) return changed(version, {}, ["stakes"]);
    return scored(version, before, { ...stakes, score: { ...stakes.score, [side]: points } }, seen);
  };

export const setCrawford =
  (crawford: boolean): Edit =>
  (version) =>
    withCube(version, version.game.stakes, crawford ? CENTRED : version.game.cube, crawford, "stakes");

export const setMoneyRule =
  (rule: "jacoby" | "beavers", on: boolean): Edit =>
  (version) =>
    changed(version, { stakes: { ...version.game.stakes, [rule]: on } }, ["stakes"]);

export const setPlayed =
  (played: Version["played"]): Edit =>
  (version) => ({ ...version, played });
