/** The stages in order. Places are 0 to 11 along the top, 12 to 23 along the bottom, then light's bar and dark's. */
import { type Colour, faceColour, splitColours } from "./colours";
import { type Decoded, decodeLayout, optionsFor } from "./decode";
import { readDice } from "./dice";
import { gatherEvidence } from "./evidence";
import { type Halves, halfCoordinates, type Point } from "./geometry";
import type { Kit } from "./kit";
import { sum } from "./numbers";
import { findOutline } from "./outline";
import { addPiles } from "./piles";
import { type Pixels, Pyramid } from "./views";
import { hiddenPlaces } from "./visibility";
import { scanBoard } from "./windows";

export interface Die {
  centre: Point;
  value: number;
  confidence: number;
  half: "left" | "right" | "bar" | null;
  colour: Colour;
}

export interface Reading {
  halves: Halves;
  agreement: number;
  /** For each point, the chance of each count, before the rules are applied. */
  countChances: number[][];
  /** A signed count for each of the 26 places; positive is light. */
  layout: number[];
  confidence: number;
  sure: boolean;
  /** Other counts that places may hold, likeliest first. */
  alternatives: { place: number; count: number; chance: number }[];
  hidden: number[];
  checkers: { centre: Point; light: boolean }[];
  dice: Die[];
  colours: Record<"light" | "dark", Colour>;
}

function halfOf(halves: Halves, centre: Point): Die["half"] {
  const { half, across, depth } = halfCoordinates(halves, centre);
  const towardsBar = half ? 1 - across : across;
  if (towardsBar < -0.02 || depth <= -0.02 || depth >= 1.02) return null;
  return towardsBar > 1 ? "bar" : half ? "right" : "left";
}

function alternativesOf({ counts, marginals }: Decoded, layout: number[]): Reading["alternatives"] {
  const rivals = marginals.flatMap((options, item) =>
    options
      .filter(({ count, chance }) => count !== counts[item] && chance > 0.03)
      .map(({ count, chance }) => {
        if (item < 24) return { place: item, count, chance };
        const sign = Math.sign(count || counts[item]);
        const place = sign > 0 ? 24 : 25;
        return { place, count: layout[place] + count - sign * Math.max(0, sign * counts[item]), chance };
      }),
  );
  return rivals.sort((a, b) => b.chance - a.chance);
}

/** Throws an `Error` with a sentence for the user when there is no board. */
export async function readPhoto(
  kit: Kit,
  pixels: Pixels,
  onStage: (stage: "outline" | "checkers" | "dice") => void = () => {},
): Promise<Reading> {
  const photo = new Pyramid(pixels);
  onStage("outline");
  const { halves, agreement } = await findOutline(photo, kit);
  onStage("checkers");
  const passes = await scanBoard(photo, kit, halves);
  const items = await addPiles(photo, kit, halves, gatherEvidence(passes, kit, halves));
  const { lightChances, close, light, dark } = splitColours(photo, items, kit);
  const decoded = decodeLayout(
    items.map((item, k) => optionsFor(item.countChances, lightChances[k])),
    kit.settings.counts.shortSideOdds,
  );
  const onBar = decoded.counts.slice(24);
  const layout = [
    ...decoded.counts.slice(0, 24),
    sum(onBar.filter((count) => count > 0)),
    sum(onBar.filter((count) => count < 0)),
  ];
  const clear = items.slice(0, 24).flatMap(({ clusters }) => clusters.filter(({ score }) => score > 0.8));
  const hidden = hiddenPlaces(photo, kit, passes, halves, layout, clear);
  const confident = decoded.chance >= kit.settings.counts.sure;
  onStage("dice");
  const dice = (await readDice(photo, kit, passes, halves, clear)).map(({ cluster, value, confidence }) => {
    return {
      centre: cluster.centre,
      value,
      confidence,
      half: halfOf(halves, cluster.centre),
      colour: faceColour(photo, [cluster]) ?? dark,
    };
  });
  return {
    halves,
    agreement,
    countChances: items.slice(0, 24).map((item) => item.countChances),
    layout,
    confidence: decoded.chance,
    sure: confident && !hidden.length && !close && agreement >= kit.settings.outline.loose,
    alternatives: confident ? [] : alternativesOf(decoded, layout),
    hidden,
    checkers: decoded.counts.flatMap((count, k) =>
      items[k].clusters.slice(0, Math.abs(count)).map(({ centre }) => ({ centre, light: count > 0 })),
    ),
    dice,
    colours: { light, dark },
  };
}
