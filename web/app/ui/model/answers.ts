/** What the engine has said so far, and what it means for a position and its doubts. */
import {
  type Advice,
  CHECKERS_A_SIDE,
  type CubeAction,
  checkersOf,
  type Position,
  positionOf,
  SIDES,
  stateOf,
  toXgid,
  whyImpossible,
} from "bgvision-kit";
import type { Doubt } from "./doubt";
import { type CubeChoice, type Entry, type FullGame, type Version, versionOf } from "./entry";
import { adviceText, capitalised } from "./words";

/** By `answerKey`. */
export type Answers = Readonly<Record<string, Advice | { error: string }>>;

/** `of` is the search's depth, or the result of the play to judge. */
export const answerKey = (game: FullGame, of: "quick" | "final" | Position): string => `${toXgid(game)} ${of}`;

export function adviceIn(answers: Answers, game: FullGame, of: "quick" | "final" | Position): Advice | null {
  const answer = answers[answerKey(game, of)];
  return answer && "plays" in answer ? answer : null;
}

/** A rollout takes in the player's own play, so it belongs to that too. */
export const rolloutKey = ({ game, played }: Version): string =>
  `${answerKey(game, Array.isArray(played) ? played : "final")} rolled out`;

export function whyUnplayable(game: FullGame): string | null {
  for (const side of SIDES) {
    const count = checkersOf(positionOf(game, side));
    if (count > CHECKERS_A_SIDE)
      return `There are ${count} ${side} checkers, more than 15; tap a point to take one away.`;
    if (!count) return `There are no ${side} checkers, so the game is over; tap a point to add any that were missed.`;
  }
  if (game.offer === "B" || game.offer === "R")
    return "A beaver or a raccoon on offer is not judged; set the roll, or no roll to judge the double.";
  const problem = whyImpossible(stateOf(game));
  return problem && `This is impossible, because ${problem}; change the score or the cube.`;
}

/** Why a position gets no advice as it stands. Unclear dice must not pass for a cube decision. */
export function whyNoAdvice(entry: Entry): string | null {
  const { game, settled } = versionOf(entry);
  const rollUnknown = entry.seen && !entry.seen.rollSure && !game.dice && !settled.includes("dice");
  return whyUnplayable(game) ?? (rollUnknown ? "The roll is unclear; set it, or say that there is none." : null);
}

/** The playable games that a doubt's choices would make. */
export const rivalGames = (entry: Entry, { choices }: Doubt): { label: string; game: FullGame }[] =>
  choices
    .map(({ label, edit }) => ({ label, game: edit(versionOf(entry), entry.seen).game }))
    .filter(({ game }) => !whyUnplayable(game));

export interface Weight {
  readonly matters: "yes" | "no" | "maybe";
  readonly text: string;
}

/** Whether the advice depends on a doubt. */
export function weigh(answers: Answers, entry: Entry, doubt: Doubt): Weight {
  if (doubt.topic === "dice") return { matters: "yes", text: "The advice depends on it." };
  const unknown: Weight = { matters: "maybe", text: "The advice may depend on it." };
  const { game } = versionOf(entry);
  const ours = adviceIn(answers, game, "final");
  if (!ours) return unknown;
  const rivals = rivalGames(entry, doubt).map((rival) => ({
    ...rival,
    advice: adviceIn(answers, rival.game, "final"),
  }));
  for (const { label, game: other, advice } of rivals) {
    if (!advice) continue;
    // A play belongs to a side and a direction; for the cube, only a double does.
    const acts = advice.plays.length > 0 || advice.cube?.verdict.startsWith("double");
    const elsewhere = other.onRoll !== game.onRoll || (game.dice && other.lightHome !== game.lightHome);
    if (adviceText(other, advice) !== adviceText(game, ours) || (acts && elsewhere)) {
      const text = `The advice depends on it. ${capitalised(label)}: ${adviceText(other, advice)}.`;
      return { matters: "yes", text };
    }
  }
  if (rivals.some((rival) => !answers[answerKey(rival.game, "final")]))
    return { matters: "maybe", text: "Finding out whether the advice depends on it…" };
  const safe = !doubt.openEnded && rivals.length > 0 && rivals.every(({ advice }) => advice);
  return safe ? { matters: "no", text: "The advice is the same either way." } : unknown;
}

export function cubeLoss({ noDouble, doubleTake, doublePass, beaver }: CubeAction, choice: CubeChoice): number {
  const [doubled, taken] = [Math.min(doubleTake, doublePass), beaver ? doubleTake / 2 : doubleTake];
  const shortfall = {
    double: noDouble - doubled,
    "no double": doubled - noDouble,
    take: taken - doubled,
    pass: doublePass - doubled,
    beaver: 2 * taken - doubled,
  };
  return Math.max(0, shortfall[choice]);
}
