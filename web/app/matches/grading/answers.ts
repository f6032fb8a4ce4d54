/** The engine's answers to a review's questions, as `bgvision/reviewing/questions.py` lays them down. */
import {
  type Advice,
  cubeAction,
  type EngineKit,
  luck,
  type Position,
  parseId,
  type Rollout,
  type RolloutSettings,
  rankPlays,
  rollOut,
} from "bgvision-kit";

export interface Question {
  readonly key: string;
  readonly kind: "plays" | "cube" | "luck";
  readonly xgid: string;
  readonly depth: number;
  readonly played: Position | null;
  readonly opening: boolean;
  readonly rollout?: RolloutSettings | null;
}

/** Only Python reads one. */
export type Answer = object;
export type Answers = Record<string, Answer>;

const BEST_PLAYS = 3;

/** Under Python's names. */
const fieldsOf = (rollout: Rollout | null) =>
  rollout &&
  Object.fromEntries(
    Object.entries(rollout).map(([name, value]) => [
      name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`),
      value,
    ]),
  );

export async function answer(kit: EngineKit, question: Question): Promise<Answer> {
  const [{ kind, depth, played, opening, rollout }, state] = [question, parseId(question.xgid)];
  if (kind === "luck") return { luck: luck(kit.evaluator, state, opening) };
  let advice: Advice = {
    plays: kind === "plays" ? await rankPlays(kit.evaluator, state, depth, undefined, played ?? undefined) : [],
    cube: kind === "cube" ? await cubeAction(kit.evaluator, state, depth) : null,
    why: null,
  };
  if (rollout) for await (const rolled of rollOut(kit, state, advice, { ...rollout, played })) advice = rolled;
  if (kind === "cube") {
    if (!advice.cube) throw new Error("The review asked about a cube that cannot be turned.");
    const { noDouble, doubleTake, doublePass, chances, exact, beavers, rollout } = advice.cube;
    return {
      no_double: noDouble,
      double_take: doubleTake,
      double_pass: doublePass,
      ...{ chances, depth, exact, beavers, rollout: fieldsOf(rollout) },
    };
  }
  const kept = advice.plays.filter(
    ({ result }, rank, { length }) => rank < BEST_PLAYS || rank === length - 1 || String(result) === String(played),
  );
  return {
    plays: kept.map(({ steps, equity, loss, chances, depth, exact, rollout }) => ({
      steps: steps.map(({ source, target, hit }) => [source, target, hit]),
      ...{ equity, loss, chances, depth, exact, rollout: fieldsOf(rollout) },
    })),
  };
}
