/** Why one play beats another, from figures that a player could check at the board. */
import { rearmost } from "../game/moves";
import {
  away,
  CHECKERS_A_SIDE,
  checkersOf,
  flipped,
  type GameState,
  moversPosition,
  type Position,
  pipsOf,
} from "../game/state";
import { range, sum } from "../numbers";
import { ROLLS } from "./boards";
import type { Evaluator } from "./evaluator";
import type { Play } from "./neural";

/** What a play does, for the mover. */
interface Features {
  win: number;
  /** It and the next are 0 at a score where such a gammon is worth no more than a single game. */
  winGammon: number;
  loseGammon: number;
  hits: number;
  /** Those held after it, in the mover's numbering; none once contact is over. */
  points: number[];
  /** The opponent's rolls, of 36, that can hit. */
  shots: number;
  /** In pips, after it. */
  raceLead: number;
  off: number;
}

const pointsOf = (position: Position) => range(25).filter((point) => position[point] > 1);
const hasContact = (position: Position) => rearmost(position) + rearmost(flipped(position)) > 25;

/** With how many of 36 rolls the player on roll can hit. */
function shots(evaluator: Evaluator, position: Position): number {
  const hitting = ROLLS.filter((_, roll) =>
    evaluator.replies(position, roll).some((row) => evaluator.row(row)[25] > -position[0]),
  );
  return sum(hitting.map(([high, low]) => (high === low ? 1 : 2)));
}

const gammonsCount = (state: GameState, seat: number) => !state.matchLength || away(state, seat) > state.cube;

function featuresOf(evaluator: Evaluator, state: GameState, { result, steps, chances }: Play): Features {
  const [win, winGammon, , loseGammon] = chances;
  return {
    win,
    winGammon: gammonsCount(state, state.turn) ? winGammon : 0,
    loseGammon: gammonsCount(state, -state.turn) ? loseGammon : 0,
    hits: steps.filter(({ hit }) => hit).length,
    points: hasContact(result) ? pointsOf(result) : [],
    shots: shots(evaluator, flipped(result)),
    raceLead: pipsOf(flipped(result)) - pipsOf(result),
    off: CHECKERS_A_SIDE - checkersOf(result),
  };
}

const listed = (phrases: unknown[]) => [phrases.slice(0, -1).join(", "), phrases.at(-1)].filter(Boolean).join(" and ");
const counted = (count: number, noun: string) => `${count || "no"} ${noun}${count === 1 ? "" : "s"}`;
const namedPoints = (points: number[]) => `the ${listed(points)} point${points.length > 1 ? "s" : ""}`;
const percent = (gain: number) => `${(100 * gain).toFixed(1)}%`;

/** What `play` does better than `other`. */
function advantages(play: Features, other: Features, pointsBefore: number[], noticeable: number): string[] {
  const games = play.win - other.win;
  const gammons = play.winGammon - other.winGammon;
  const saved = other.loseGammon - play.loseGammon;
  const extra = play.points.filter((point) => !other.points.includes(point));
  const made = extra.filter((point) => !pointsBefore.includes(point));
  const kept = extra.filter((point) => pointsBefore.includes(point));
  return [
    games >= noticeable && `wins ${percent(games)} more games`,
    gammons >= noticeable && `wins ${percent(gammons)} more gammons`,
    saved >= noticeable && `loses ${percent(saved)} fewer gammons`,
    play.hits > other.hits && (play.hits === 1 ? "hits" : `hits ${play.hits} checkers`),
    made.length > 0 && `makes ${namedPoints(made)}`,
    other.points.length > 0 && kept.length > 0 && `keeps ${namedPoints(kept)}`,
    play.shots < other.shots && `leaves ${counted(play.shots, "shot")} instead of ${other.shots}`,
    play.off > other.off && `bears off ${counted(play.off - other.off, "more checker")}`,
    play.raceLead > other.raceLead && `gains ${counted(play.raceLead - other.raceLead, "pip")} in the race`,
  ].filter((phrase) => phrase !== false);
}

export function reasonLine(evaluator: Evaluator, state: GameState, best: Play, other: Play): string {
  const { noticeable } = evaluator.tables;
  const [ours, theirs, pointsBefore] = [
    featuresOf(evaluator, state, best),
    featuresOf(evaluator, state, other),
    pointsOf(moversPosition(state)),
  ];
  const gains = advantages(ours, theirs, pointsBefore, noticeable);
  const costs = advantages(theirs, ours, pointsBefore, noticeable);
  if (!gains.length && !costs.length) return `${best.notation} and ${other.notation} have the same chances.`;
  const lead = `Against ${other.notation}, ${best.notation} ${gains.length ? listed(gains) : "has no plain gain"}`;
  return costs.length ? `${lead}; the other play ${listed(costs)}.` : `${lead}.`;
}
