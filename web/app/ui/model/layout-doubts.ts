/** Doubts about the checkers. */
import {
  argmax,
  CHECKERS_A_SIDE,
  checkersOf,
  placeOf,
  positionOf,
  rearmost,
  SIDES,
  type Side,
  signOf,
} from "bgvision-kit";
import type { Seen } from "../../worker/protocol";
import type { Choice, Doubt } from "./doubt";
import { placeTopic, setCounts, shortTopic } from "./edits";
import type { Version } from "./entry";
import { FLAW_WORDS, worstFlaws } from "./flaws";
import { amount, capitalised, placeName } from "./words";

/** More unclear places than this share one doubt, so that the answer stays in view. */
const MOST_APART = 3;
const MOST_CHOICES = 3;

type Counts = Record<number, number>;

const isOpen = ({ settled }: Version, place: number) => !settled.includes(placeTopic(place));
const regionOf = (seen: Seen, places: number[]) => places.flatMap((place) => seen.areas[place]);
const rivalsOf = (seen: Seen, version: Version) =>
  seen.alternatives.filter(({ place, count }) => isOpen(version, place) && count !== version.game.layout[place]);

function isLegal(version: Version, counts: Counts): boolean {
  const { game } = setCounts(counts)(version, null);
  return SIDES.every((side) => checkersOf(positionOf(game, side)) <= CHECKERS_A_SIDE);
}

function choiceOf({ game }: Version, counts: Counts): Choice {
  const parts = Object.entries(counts).map(([place, count]) => `${amount(count)} on ${placeName(game, +place)}`);
  return { label: capitalised(parts.join(" and ")), edit: setCounts(counts) };
}

/** A rival that would make 16 of a colour comes with the likeliest other change that makes room. */
function choicesAt(seen: Seen, version: Version, places: number[]): Choice[] {
  const rivals = rivalsOf(seen, version);
  return rivals
    .filter(({ place }) => places.includes(place))
    .slice(0, Math.max(MOST_CHOICES, places.length))
    .flatMap(({ place, count }) => {
      const changes = [{}, ...rivals.map((other) => ({ [other.place]: other.count }))];
      const legal = changes.map((other) => ({ ...other, [place]: count })).find((each) => isLegal(version, each));
      return legal ? [choiceOf(version, legal)] : [];
    });
}

/** The doubt about one place, whether it stands alone or in a group. */
export function placeDoubt(seen: Seen, version: Version, place: number): Doubt | null {
  const hidden = seen.hidden.includes(place);
  if (!isOpen(version, place) || !(hidden || seen.doubted.includes(place))) return null;
  const [name, held] = [capitalised(placeName(version.game, place)), amount(version.game.layout[place])];
  const rival = rivalsOf(seen, version).find((each) => each.place === place);
  const choices = choicesAt(seen, version, [place]);
  const unclear = rival ? `${name} may hold ${amount(rival.count)}, not ${held}.` : `${name} is hard to count.`;
  return {
    topic: placeTopic(place),
    label: name,
    message: hidden ? `${name} is partly hidden, so it may not hold ${held}.` : unclear,
    region: regionOf(seen, [place]),
    places: [place],
    choices,
    openEnded: hidden || !choices.length,
  };
}

function groupDoubts(seen: Seen, version: Version): Doubt[] {
  const hidden = seen.hidden.filter((place) => isOpen(version, place));
  const unclear = seen.doubted.filter((place) => isOpen(version, place) && !hidden.includes(place));
  const group = (topic: "hidden" | "unclear", places: number[], message: string): Doubt => ({
    topic,
    label: `${places.length} ${topic}`,
    message,
    region: regionOf(seen, places),
    places,
    choices: choicesAt(seen, version, places),
    openEnded: true,
  });
  const apart = (places: number[]) => places.flatMap((place) => placeDoubt(seen, version, place) ?? []);
  return [
    ...(unclear.length > MOST_APART ? [group("unclear", unclear, "These points are hard to count.")] : apart(unclear)),
    ...(hidden.length > 1
      ? [group("hidden", hidden, "A hand, a cup or the photo's edge hides these points.")]
      : apart(hidden)),
  ];
}

/** A missed checker looks just like one borne off, so a short side that isn't all home is suspect. */
function shortDoubt(seen: Seen, version: Version, side: Side): Doubt | null {
  const { game } = version;
  const [position, sign] = [positionOf(game, side), signOf(side)];
  const missing = CHECKERS_A_SIDE - checkersOf(position);
  if (missing <= 0 || rearmost(position) <= 6) return null;
  // From above, a pile on a full point is invisible, so that is a likely place for them all.
  const fullest = placeOf(game.lightHome, side, argmax(position));
  const gains = rivalsOf(seen, version).filter(
    ({ place, count }) => sign * count > Math.max(0, sign * game.layout[place]),
  );
  const choices = [
    ...gains.slice(0, MOST_CHOICES - 1),
    { place: fullest, count: game.layout[fullest] + sign * missing },
  ]
    .map(({ place, count }) => ({ [place]: count }))
    .filter((counts) => isLegal(version, counts))
    .map((counts) => choiceOf(version, counts));
  return {
    topic: shortTopic(side, checkersOf(position)),
    label: `Only ${checkersOf(position)} ${side}`,
    message: `${capitalised(side)} is not bearing off, yet shows only ${checkersOf(position)}. The rest may be piled or hidden.`,
    region: seen.areas.flat(),
    places: [],
    choices: choices.filter(({ label }, k) => choices.findIndex((other) => other.label === label) === k),
    openEnded: true,
  };
}

/** An unsure reading always has a doubt: this one, if no other accounts for it. */
function photoDoubt(seen: Seen): Doubt | null {
  const accountedFor = seen.doubted.length || seen.hidden.length || seen.short.length;
  if (seen.layoutSure || (accountedFor && !seen.flaws.length)) return null;
  const flaws = worstFlaws(seen.flaws).map((flaw) => FLAW_WORDS[flaw]);
  const cause = flaws.map((words) => words.cause).join(" and ") || "some checkers are unclear";
  const cure = flaws.map((words) => words.cure).join(" and ") || "shoot from above";
  return {
    topic: "photo",
    label: "Photo",
    message: `The photo is hard to read, because ${cause}. Check every point, or take it again: ${cure}.`,
    region: seen.areas.flat(),
    places: [],
    choices: [],
    openEnded: true,
  };
}

export const layoutDoubts = (seen: Seen, version: Version): (Doubt | null)[] => [
  ...groupDoubts(seen, version),
  ...SIDES.map((side) => shortDoubt(seen, version, side)),
  photoDoubt(seen),
];
