/** Phrases that several screens share. */
import {
  type Advice,
  type CubeAction,
  type Dice,
  type Home,
  pointOf,
  type Rollout,
  type Stakes,
  stateOf,
  whyNoDouble,
} from "bgvision-kit";
import type { FullGame } from "./entry";

const VERDICTS: Record<CubeAction["verdict"], string> = {
  "no double": "no double",
  "double/take": "double, take",
  "double/pass": "double, pass",
  "too good": "too good to double",
};
/** The least loss for each mark, as GNU Backgammon sets them. */
const MARKS = [
  [0.12, "very bad"],
  [0.06, "bad"],
  [0.03, "doubtful"],
] as const;

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
export const rollText = (dice: Dice): string => `${Math.max(...dice)}-${Math.min(...dice)}`;
export const homeText = (home: Home): string => home.replace("-", " ");
export const percent = (chance: number, digits = 1): string => `${(100 * chance).toFixed(digits)}%`;
export const signed = (equity: number): string => (equity < 0 ? "−" : "+") + Math.abs(equity).toFixed(3);
export const markOf = (loss: number): string | undefined => MARKS.find(([least]) => loss >= least)?.[1];

export const cubeText = ({ value, owner }: FullGame["cube"]): string =>
  owner ? `${owner}'s at ${value}` : value > 1 ? `centred at ${value}` : "centred";

export function stakesText({ matchLength, score, crawford, jacoby, beavers }: Stakes): string {
  if (!matchLength) return ["Money", jacoby && "Jacoby", beavers && "beavers"].filter(Boolean).join(", ");
  return `Match to ${matchLength}: light ${score.light}, dark ${score.dark}${crawford ? ", Crawford" : ""}`;
}

/** Points are numbered for the player on roll. */
export function placeName(game: FullGame, place: number): string {
  if (place >= 24) return `${place === 24 ? "light" : "dark"}'s bar`;
  return `point ${pointOf(game.lightHome, game.onRoll, place)}`;
}

export function question({ onRoll, dice, offer }: FullGame): string {
  return `${capitalised(onRoll)} ${dice ? `to play ${rollText(dice)}` : offer ? "doubles" : "on roll: cube action"}`;
}

export function adviceText(game: FullGame, { plays, cube }: Advice): string {
  if (game.dice) return plays[0]?.notation ?? "no legal move";
  if (!cube) return "cannot double";
  return (
    VERDICTS[cube.verdict] + ((game.offer || cube.beaver) && !cube.verdict.startsWith("double") ? answerTo(cube) : "")
  );
}

const answerTo = ({ doubleTake, doublePass, beaver }: CubeAction) =>
  beaver ? ", beaver" : doubleTake < doublePass ? ", take" : ", pass";

export const rolloutOf = ({ plays, cube }: Advice): Rollout | null => (plays[0] ?? cube)?.rollout ?? null;

/** What a rollout leaves open, to be said in place of a verdict. */
export function tooCloseText({ plays, cube }: Advice): string | null {
  const close = plays.filter(({ rollout }) => rollout?.tooClose);
  if (close.length) return [plays[0], ...close].map(({ notation }) => notation).join(" or ");
  if (!cube?.rollout?.tooClose) return null;
  const { doubleTooClose, takeTooClose } = cube.rollout;
  const double = doubleTooClose ? "Double or not" : cube.verdict.startsWith("double") ? "Double" : "No double";
  return double + (takeTooClose ? `, take or ${cube.doubleTake < 0.5 ? "beaver" : "pass"}` : answerTo(cube));
}

export function reasonFor(game: FullGame, { why }: Advice): string | null {
  const barred = game.dice ? null : whyNoDouble(stateOf(game));
  return barred ? `${capitalised(game.onRoll)} cannot double: ${barred}.` : why;
}
