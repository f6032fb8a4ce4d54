/** Phrases that the matches' screens share. */
import { rollText } from "../../ui/model/words";
import { type MatchRecord, tagOf } from "./record";
import type { GameView, TurnView } from "./view";

export const RESIGNED = ["a single game", "a gammon", "a backgammon"];

export const counted = (count: number, one: string, many = `${one}s`): string => `${count} ${count === 1 ? one : many}`;
export const prText = (pr: number | null | undefined): string => pr?.toFixed(1) ?? "–";
export const titleOf = ({ players }: MatchRecord): string => players.join(" v ");
export const lengthText = ({ rules }: MatchRecord): string => (rules.length ? `Match to ${rules.length}` : "Money");
export const dateOf = (record: MatchRecord): string => tagOf(record, "EventDate") || tagOf(record, "Date");
/** A play stays as it is. */
export const choiceText = (choice: string): string => choice.replace("no-double", "no double");

const pointName = (point: number) => (point === 25 ? "bar" : point || "off");
export const hopsText = (steps: TurnView["steps"] = []): string =>
  steps.map((hop) => hop.map(pointName).join("/")).join(" ");

export function actionText({ action, notation, steps, redoubled, level }: Omit<TurnView, "player" | "xgid">): string {
  if (action === "play") return notation || hopsText(steps) || "no move";
  if (action === "resign") return level ? `resigns ${RESIGNED[level - 1]}` : "resigns";
  return redoubled ? "beavers" : { double: "doubles", take: "takes", pass: "passes" }[action];
}

export const turnText = (turn: TurnView): string => (turn.dice ? `${rollText(turn.dice)}: ` : "") + actionText(turn);

export const outcomeText = (
  { winner, points }: Pick<GameView, "winner" | "points">,
  names: readonly string[],
): string => (winner === null ? "Unfinished" : `${names[winner]} wins ${counted(points, "point")}`);
