/** Names for the numbers that reader.tflite gives. manifest.json describes each tensor. */

import { HOMES, type Home, type Side } from "../game/position";
import { range } from "../numbers";
import type { Outputs } from "./runtime";
import { type Cube, type Die, FLAWS, type Flaw, type Halves, type Reading, type Tracked } from "./types";

const MOST_CHECKERS = 15;
const LEAST_CHANCE = 0.01;
const WHERE = [null, "left", "right", "bar"] as const;

const grouped = <T>(values: T[], length: number): T[][] =>
  range(values.length / length).map((k) => values.slice(k * length, (k + 1) * length));
const rows = (values: Float32Array, length: number) => grouped([...values], length);
const flagged = (flags: Float32Array) => range(flags.length).filter((k) => flags[k]);
const whole = (value: number) => Math.round(value) + 0; // Never -0.
const sideOf = (sign: number): Side => (sign > 0 ? "light" : "dark");
const byHome = <T>(values: T[]) => Object.fromEntries(HOMES.map((home, k) => [home, values[k]])) as Record<Home, T>;

export const halvesOf = (values: Float32Array): Halves => grouped(rows(values, 2), 4);
export const flawsOf = (flags: Float32Array): Flaw[] => flagged(flags).map((k) => FLAWS[k]);

function diceOf({ dice_seen }: Outputs): Die[] {
  return rows(dice_seen, 9)
    .filter(([value]) => value)
    .map(([value, x, y, size, confidence, where, ...colour]) => {
      return { value, centre: [x, y], size, confidence, half: WHERE[where], colour };
    });
}

const diceCountedOf = ({ dice_seen }: Outputs) => rows(dice_seen, 9).find(([value]) => !value)?.[4] ?? 1;

function cubeOf({ cube: [value, owner], cube_sure, cube_seen: [face, x, y, size, confidence] }: Outputs): Cube {
  const seen = face ? { face, centre: [x, y], size, confidence } : null;
  return { value, owner: owner ? sideOf(owner) : null, sure: !!cube_sure[0], seen };
}

export function readingOf({ halves, fit }: Tracked, outputs: Outputs): Reading {
  const layout = [...outputs.layout].map(whole);
  const [chances, likelihoods] = [outputs.chances, outputs.likelihoods].map((all) => rows(all, 2 * MOST_CHECKERS + 1));
  const [light, dark, surface] = rows(outputs.colours, 3);
  const doubted = flagged(outputs.doubted);
  const alternatives = chances
    .flatMap((row, place) => row.map((chance, k) => ({ place, count: k - MOST_CHECKERS, chance })))
    .filter(({ place, count, chance }) => !outputs.layout_sure[0] && count !== layout[place] && chance > LEAST_CHANCE);
  return {
    halves,
    agreement: fit,
    layout,
    confidence: outputs.confidence[0],
    layoutSure: !!outputs.layout_sure[0],
    chances,
    likelihoods,
    doubted,
    alternatives: alternatives.sort((a, b) => b.chance - a.chance),
    hidden: flagged(outputs.hidden),
    borneOff: { light: outputs.borne_off[0], dark: outputs.borne_off[1] },
    short: flagged(outputs.short).map((k) => (k ? "dark" : "light")),
    drawn: !!outputs.drawn[0],
    flaws: flawsOf(outputs.flaws),
    checkers: rows(outputs.checkers, 4)
      .filter(([, , , place]) => place >= 0)
      .map(([x, y, radius, place]) => ({ centre: [x, y], radius, place, light: layout[place] > 0 })),
    dice: diceOf(outputs),
    diceCounted: diceCountedOf(outputs),
    roll: outputs.dice[0] ? [outputs.dice[0], outputs.dice[1]] : null,
    rollSure: !!outputs.dice_sure[0],
    cube: cubeOf(outputs),
    homes: byHome([...outputs.homes]),
    homeSure: !!outputs.home_sure[0],
    turns: byHome(rows(outputs.turns, 2).map(([side, sure]) => ({ onRoll: sideOf(side), sure: !!sure }))),
    colours: { light, dark, surface },
    areas: grouped(rows(outputs.areas, 2), 4),
    spots: grouped(rows(outputs.spots, 2), 6),
  };
}
