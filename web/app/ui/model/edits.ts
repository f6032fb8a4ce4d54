/** Each change that a player can make, with what follows from it. */
import {
  bottomSide,
  CENTRED,
  type Dice,
  type Home,
  layoutOf,
  otherSide,
  positionOf,
  SIDES,
  type Side,
  type Stakes,
} from "bgvision-kit";
import type { Seen } from "../../worker/protocol";
import { type FullGame, same, type Topic, type Version } from "./entry";

export type Edit = (version: Version, seen: Seen | null) => Version;

export const placeTopic = (place: number): Topic => `place:${place}`;

function changed(version: Version, change: Partial<FullGame>, topics: readonly Topic[]): Version {
  const game = { ...version.game, ...change };
  const settled = [...new Set([...version.settled, ...topics])];
  return { game, settled, played: same(game, version.game) ? version.played : null };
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
    const { value, owner } = game.cube;
    const ownedByItsEnd = owner && !settled.includes("cube") && seen.cube.value === value;
    const endsSwap = bottomSide(lightHome) !== bottomSide(game.lightHome);
    const cube = ownedByItsEnd && endsSwap ? { value, owner: otherSide(owner) } : game.cube;
    return changed(version, { lightHome, onRoll, cube }, ["direction"]);
  };

export const setCube =
  (cube: FullGame["cube"]): Edit =>
  (version) => {
    const { stakes } = version.game;
    return changed(version, { cube, stakes: { ...stakes, crawford: stakes.crawford && cube.value === 1 } }, ["cube"]);
  };

/** Whether just one side is a point from the match, so that this may be the Crawford game. */
export const atMatchPoint = ({ matchLength, score }: Stakes): boolean =>
  SIDES.filter((side) => score[side] === matchLength - 1).length === 1;

/** Reaching match point starts the Crawford game, and the next change of score ends it. */
function scored(version: Version, stakes: Stakes): Version {
  const before = version.game.stakes;
  if (same(stakes, before)) return version;
  const begins = !atMatchPoint(before) || SIDES.some((side) => stakes.score[side] === 0);
  const crawford = atMatchPoint(stakes) && begins && version.game.cube.value === 1;
  return changed(version, { stakes: { ...stakes, crawford } }, []);
}

/** 0 is money. A score that doesn't fit the length starts again. */
export const setMatchLength =
  (matchLength: number): Edit =>
  (version) => {
    const { stakes } = version.game;
    if (matchLength === stakes.matchLength) return version;
    const fits = stakes.matchLength > 0 && SIDES.every((side) => stakes.score[side] < matchLength);
    const score = fits ? stakes.score : { light: 0, dark: 0 };
    return scored(version, { ...stakes, matchLength, score, jacoby: false, beavers: false });
  };

export const setScore =
  (side: Side, points: number): Edit =>
  (version) => {
    const { stakes } = version.game;
    return scored(version, { ...stakes, score: { ...stakes.score, [side]: points } });
  };

export const setCrawford =
  (crawford: boolean): Edit =>
  (version) => {
    const { stakes, cube } = version.game;
    const centres = crawford && cube.value > 1;
    return changed(
      version,
      { stakes: { ...stakes, crawford }, cube: centres ? CENTRED : cube },
      centres ? ["cube"] : [],
    );
  };

export const setJacoby =
  (jacoby: boolean): Edit =>
  (version) =>
    changed(version, { stakes: { ...version.game.stakes, jacoby } }, []);

export const setPlayed =
  (played: Version["played"]): Edit =>
  (version) => ({ ...version, played });
