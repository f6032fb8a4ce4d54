/** The engine's answers to a review's questions, as `bgvision/reviewing/questions.py` lays them down. */
import { cubeAction, type EngineKit, luck, type Position, parseId, rankPlays } from "bgvision-kit";

export interface Question {
  readonly key: string;
  readonly kind: "plays" | "cube" | "luck";
  readonly xgid: string;
  readonly depth: number;
  readonly played: Position | null;
  readonly opening: boolean;
}

/** Only Python reads one. */
export type Answer = object;
export type Answers = Record<string, Answer>;

const BEST_PLAYS = 3;

export async function answer({ evaluator }: EngineKit, question: Question): Promise<Answer> {
  const [{ kind, depth, played, opening }, state] = [question, parseId(question.xgid)];
  if (kind === "luck") return { luck: luck(evaluator, state, opening) };
  if (kind === "cube") {
    const action = await cubeAction(evaluator, state, depth);
    if (!action) throw new Error("The review asked about a cube that cannot be turned.");
    const { noDouble, doubleTake, doublePass, chances, exact } = action;
    return {
      no_double: noDouble,
      double_take: doubleTake,
      double_pass: doublePass,
      chances,
      depth,
      exact,
      rollout: null,
    };
  }
  const ranked = await rankPlays(evaluator, state, depth, undefined, played ?? undefined);
  const kept = ranked.filter(
    ({ result }, rank) => rank < BEST_PLAYS || rank === ranked.length - 1 || String(result) === String(played),
  );
  return {
    plays: kept.map(({ steps, equity, loss, chances, depth, exact }) => ({
      steps: steps.map(({ source, target, hit }) => [source, target, hit]),
      ...{ equity, loss, chances, depth, exact, rollout: null },
    })),
  };
}
