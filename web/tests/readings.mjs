// A sure reading of the opening position, and short ways to vary and edit it.
import { HOMES, layoutOf, range, START } from "bgvision-kit";
import { doubtsOf } from "../app/ui/model/doubts";
import { versionOf, withVersion } from "../app/ui/model/entry";
import { entryForShot, NO_MATCH } from "../app/ui/model/match-in-progress";

export const LAYOUT = layoutOf(START, "bottom-right", "light");
export const [SIX, FIVE, EIGHT] = [18, 19, 16];
export const SURE = {
  layout: LAYOUT,
  layoutSure: true,
  confidence: 1,
  ...{ doubted: [], alternatives: [], hidden: [], borneOff: { light: 0, dark: 0 }, short: [], flaws: [], dice: [] },
  ...{ roll: [3, 1], rollSure: true, homeSure: true },
  cube: { value: 1, owner: null, sure: true, seen: null },
  homes: { "top-left": 0, "top-right": 0.3, "bottom-left": 0, "bottom-right": 0.7 },
  turns: Object.fromEntries(
    HOMES.map((home) => [home, { onRoll: home.startsWith("top") ? "dark" : "light", sure: true }]),
  ),
  colours: { light: [240, 235, 220], dark: [40, 35, 35], surface: [60, 110, 80] },
  areas: range(26).map((place) => [[place, 0]]),
};
export const TURNED = { value: 2, owner: "light", sure: true, seen: { face: 2, centre: [0, 0], size: 1 } };

export const shot = (seen = {}, match = NO_MATCH) =>
  entryForShot({ seen: { ...SURE, ...seen }, thumbnail: null }, match);
export const edited = (entry, ...changes) =>
  changes.reduce((e, edit) => withVersion(e, edit(versionOf(e), e.seen)), entry);
export const gameIn = (entry) => versionOf(entry).game;
export const topics = (entry) => doubtsOf(entry).map(({ topic }) => topic);
