/** What the reader gives. Places are 0 to 11 along the top, 12 to 23 along the bottom, then light's bar and dark's. */
import type { Home, Side } from "../game/position";

/** x and y, in the pixels that were read. */
export type Point = number[];
/** Top-left, top-right, bottom-right, bottom-left. */
export type Quad = Point[];
/** The left half's playing surface, then the right half's. */
export type Halves = Quad[];
/** RGB, from 0 to 255. */
export type Colour = number[];

/** RGBA, as in `ImageData`. */
export interface Pixels {
  data: Uint8ClampedArray;
  width: number;
  height: number;
}

export const FLAWS = [
  "loose_outline",
  "cropped",
  "dark",
  "blurred",
  "small",
  "steep",
  "glare",
  "close_colours",
  "second_board",
  "tall_stack",
] as const;
export type Flaw = (typeof FLAWS)[number];

export interface Die {
  centre: Point;
  size: number;
  value: number;
  confidence: number;
  half: "left" | "right" | "bar" | null;
  colour: Colour;
}

export interface Cube {
  value: number;
  owner: Side | null;
  sure: boolean;
  seen: { face: number; centre: Point; size: number; confidence: number } | null;
}

export interface Reading {
  halves: Halves;
  /** How well the outline fits, from 0 to 1. */
  agreement: number;
  /** A signed count for each of the 26 places; positive is light. */
  layout: number[];
  confidence: number;
  layoutSure: boolean;
  /** For each place, the chances of the counts -15 to 15. */
  chances: number[][];
  /** The same, before the rules are applied. */
  likelihoods: number[][];
  /** The places that are unclear. */
  doubted: number[];
  /** Other counts that places may hold, likeliest first. */
  alternatives: { place: number; count: number; chance: number }[];
  hidden: number[];
  /** A side's missing checkers, where just so many were counted beside the board; else 0. */
  borneOff: Record<Side, number>;
  /** The sides that have fewer than 15 checkers, with the rest unaccounted for. */
  short: Side[];
  /** Whether it is a program's picture or a diagram, and no real board. */
  drawn: boolean;
  flaws: Flaw[];
  /** Each checker whose top is in view. */
  checkers: { centre: Point; radius: number; place: number; light: boolean }[];
  /** Each die in view, whether or not it is part of the roll. */
  dice: Die[];
  /** The chance that just so many are there. Each one's confidence includes it. */
  diceCounted: number;
  roll: [number, number] | null;
  rollSure: boolean;
  cube: Cube;
  /** The chance that light bears off there. */
  homes: Record<Home, number>;
  homeSure: boolean;
  /** Who is on roll, if light bears off there. */
  turns: Record<Home, { onRoll: Side; sure: boolean }>;
  colours: Record<Side | "surface", Colour>;
  /** Each place's part of the photo. */
  areas: Quad[];
  /** For each place, where a tidy row's first six checkers lie. */
  spots: Point[][];
}

/** The outline in one frame of a viewfinder or a film. */
export interface Tracked {
  halves: Halves;
  /** How well the outline fits, from 0 to 1. */
  fit: number;
  found: boolean;
  /** How far the outline moved since the last frame, in point widths. */
  moved: number;
  flaws: Flaw[];
  /** How many frames the present search has taken. */
  attempt: number;
}
