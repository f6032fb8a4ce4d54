/** Doubts about the checkers. It follows Python's `analysis/doubts/layout_doubts.py`, held by `corpus/doubts.json`. */
import { rearmost } from "../game/moves";
import { type Game, placeOf, pointOf, positionOf, SIDES, type Side, signOf } from "../game/position";
import { CHECKERS_A_SIDE, checkersOf } from "../game/state";
import { argmax, range, sum } from "../numbers";
import type { Flaw, Reading } from "./types";

const [SURE_CONFIDENCE, SURE_IF_DRAWN, RISK_ONCE_CHECKED] = [0.99, 0.965, 0.035];
const [LEAST_RIVAL, MOST_POINT_DOUBTS] = [0.03, 4];
/** With one of these, no layout is sure. */
const GRAVE_FLAWS: Flaw[] = ["loose_outline", "close_colours", "second_board", "tall_stack"];

/** In the order in which to mend them. "Light" and "dark" are kept for the two sides. */
const RETAKE: Record<Flaw, { cause: string; cure: string }> = {
  second_board: { cause: "it shows a second board", cure: "keep the other board out of the frame" },
  cropped: { cause: "the board is cut off", cure: "move back" },
  small: { cause: "the board is small in it", cure: "move closer" },
  steep: { cause: "it was taken from low down", cure: "hold the phone higher" },
  dark: { cause: "it is dim", cure: "turn on a lamp" },
  blurred: { cause: "it is blurred", cure: "hold the phone still" },
  glare: { cause: "it has glare", cure: "move out of the glare" },
  loose_outline: { cause: "the board's edges are unclear", cure: "show all four corners" },
  close_colours: { cause: "the two colours look alike", cure: "find whiter, more even lighting" },
  tall_stack: { cause: "a tall stack may hold more than it shows", cure: "show every checker" },
};

/** Signed counts, by place. */
export type Counts = Record<number, number>;

export interface LayoutDoubt {
  kind: "point" | "hidden" | "missing_checkers" | "photo";
  /** Points are numbered for the player on roll. Pass it through `withSideNames`. */
  message: string;
  places: number[];
  /** The side that is short. */
  side?: Side;
  /** What else may be true, likeliest first. For a side that is bearing off, it only confirms the fullest point. */
  choices: Counts[];
}

type Rival = Reading["alternatives"][number];
type Doubted = Pick<Reading, "confidence" | "alternatives" | "hidden" | "flaws" | "borneOff" | "drawn">;

export const amountText = (count: number): string =>
  count ? `${Math.abs(count)} ${count > 0 ? "light" : "dark"}` : "none";

/** The cause and the cure of each flaw, the one to mend first leading. */
export const flawWords = (flaws: readonly Flaw[]): { cause: string; cure: string }[] =>
  Object.entries(RETAKE).flatMap(([flaw, words]) => (flaws.includes(flaw as Flaw) ? [words] : []));

const numberOf = (game: Game, place: number) => (place < 24 ? `${pointOf(game.lightHome, game.onRoll, place)}` : "bar");
const totalWith = (game: Game, counts: Counts, side: Side) =>
  sum(game.layout.map((count, place) => Math.max(0, signOf(side) * (counts[place] ?? count))));
const isLegal = (game: Game, counts: Counts) => SIDES.every((side) => totalWith(game, counts, side) <= CHECKERS_A_SIDE);

/** A rival that would make 16 of a colour comes with the likeliest other change that makes room. */
function choiceOf(game: Game, { place, count }: Rival, others: Rival[]): Counts[] {
  const changes = [{}, ...others.map((other) => ({ [other.place]: other.count }))];
  const legal = changes.map((other) => ({ ...other, [place]: count })).find((counts) => isLegal(game, counts));
  return legal ? [legal] : [];
}

function pointDoubt(game: Game, rival: Rival, rivals: Rival[]): LayoutDoubt[] {
  const { place, count } = rival;
  if (!choiceOf(game, rival, rivals).length) return [];
  const where = place < 24 ? `The ${numberOf(game, place)} point` : "The bar";
  const message = `${where} may hold ${amountText(count)}, not ${amountText(game.layout[place])}.`;
  const choices = rivals.filter((each) => each.place === place).flatMap((each) => choiceOf(game, each, rivals));
  return [{ kind: "point", message, places: [place], choices }];
}

function hiddenDoubt(game: Game, places: number[]): LayoutDoubt[] {
  const names = [...new Set(places.map((place) => numberOf(game, place)))];
  names.sort((a, b) => a.length - b.length || +a - +b);
  const message = `A hand, a cup or the photo's edge hides these points: ${names.join(", ")}.`;
  return places.length ? [{ kind: "hidden", message, places, choices: [] }] : [];
}

/** A missed checker looks just like one borne off, so a short side is suspect unless those were counted. */
function shortDoubt(
  reading: Doubted,
  game: Game,
  side: Side,
  settled: readonly number[],
  rivals: Rival[],
): LayoutDoubt[] {
  const position = positionOf(game, side);
  const [shown, name] = [checkersOf(position), side === "light" ? "Light" : "Dark"];
  const missing = CHECKERS_A_SIDE - shown;
  if (!shown || missing <= 0) return [];
  const fullest = placeOf(game.lightHome, side, argmax(position));
  const doubt = (message: string, choices: Counts[]): LayoutDoubt[] => [
    { kind: "missing_checkers", message, places: [], side, choices },
  ];
  if (rearmost(position) <= 6) {
    if (reading.drawn || reading.borneOff[side] >= missing) return [];
    // Whoever has settled a point of a side that is bearing off has looked at its home.
    if (range(6).some((k) => settled.includes(placeOf(game.lightHome, side, k + 1)))) return [];
    const message = `${name} shows ${shown}, and the other ${missing} are taken as borne off; check that none is piled or hidden.`;
    return doubt(message, [{ [fullest]: game.layout[fullest] }]);
  }
  const gains = rivals
    .map(({ place, count }) => ({ [place]: count }))
    .filter((counts) => totalWith(game, counts, side) > shown);
  // From above, a pile on a full point is invisible, so that is a likely place for them all.
  const piled = { [fullest]: game.layout[fullest] + signOf(side) * missing };
  return doubt(`${name} is not bearing off but shows only ${shown}; the rest may be piled or hidden.`, [
    ...gains,
    piled,
  ]);
}

function photoDoubt(flaws: readonly Flaw[]): LayoutDoubt {
  const words = flawWords(flaws).slice(0, 2);
  const cause = words.map((each) => each.cause).join(" and ") || "some checkers are unclear";
  const cure = words.map((each) => each.cure).join(" and ") || "shoot from above";
  const message = `The photo is hard to read, because ${cause}. Check every point, or take it again: ${cure}.`;
  return { kind: "photo", message, places: [], choices: [] };
}

/** `game` has the layout after the player's corrections, which settle their places. No doubts means sure. */
export function layoutDoubts(reading: Doubted, game: Game, settled: readonly number[] = []): LayoutDoubt[] {
  const rivals = reading.alternatives.filter(({ place }) => !settled.includes(place));
  const unsure =
    rivals.length < reading.alternatives.length
      ? sum(rivals.map(({ chance }) => chance)) > RISK_ONCE_CHECKED
      : reading.confidence < (reading.drawn ? SURE_IF_DRAWN : SURE_CONFIDENCE);
  const likeliest = rivals.filter(
    ({ place, chance }, k) =>
      unsure && chance > LEAST_RIVAL && rivals.findIndex((other) => other.place === place) === k,
  );
  const doubts = [
    ...likeliest.slice(0, MOST_POINT_DOUBTS).flatMap((rival) => pointDoubt(game, rival, rivals)),
    ...hiddenDoubt(
      game,
      reading.hidden.filter((place) => !settled.includes(place)),
    ),
    ...SIDES.flatMap((side) => shortDoubt(reading, game, side, settled, rivals)),
  ];
  const unexplained = reading.flaws.length > 0 || !doubts.length || likeliest.length > MOST_POINT_DOUBTS;
  const poor = reading.flaws.some((flaw) => GRAVE_FLAWS.includes(flaw)) || (unsure && unexplained);
  return poor ? [...doubts, photoDoubt(reading.flaws)] : doubts;
}
