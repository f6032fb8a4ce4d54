/** Ranks plays through filters of growing depth, and judges the cube. */
import { legalMoves, type Move, notation } from "../game/moves";
import { away, flipped, type GameState, moversPosition, type Position, whyNoDouble } from "../game/state";
import { clamp, range } from "../numbers";
import { EQUITIES, type Value } from "./boards";
import type { Evaluator } from "./evaluator";
import { filtered } from "./filters";
import { type AtScore, atScore } from "./match-equity";
import { type Pause, Search } from "./search";
import { isShort, type Solution, solve } from "./short-bearoff";
import { PRESENT, stakesOf } from "./stakes";

/** How far to trust figures that come from playing games out. */
export interface Rollout {
  games: number;
  /** Of a play's `equity`, or of the cube's `noDouble`. */
  standardError: number;
  /** Of the cube's `doubleTake`. */
  takeStandardError: number | null;
  /** The games can't tell this play from the best one, or this cube verdict from another. */
  tooClose: boolean;
  /** Which of a cube verdict's two halves they leave open. */
  doubleTooClose: boolean;
  takeTooClose: boolean;
  /** Not all the games have been played. */
  interrupted: boolean;
  seed: number;
  /** The plies after which the net judged each game; null when they were played to the end. */
  horizon: number | null;
}

interface Judged {
  /** Cubeless: win, gammon, backgammon, lose gammon and lose backgammon. */
  chances: number[];
  depth: number;
  /** A short bear-off, solved to the end. */
  exact: boolean;
  rollout: Rollout | null;
}

/** All figures are the mover's. */
export interface Play extends Move, Judged {
  notation: string;
  equity: number;
  /** The best play's equity minus this one's. */
  loss: number;
}

/** Normalised equities for the doubler. */
export interface CubeAction extends Judged {
  verdict: "double/take" | "double/pass" | "too good" | "no double";
  noDouble: number;
  /** After a beaver, where that is allowed and right. */
  doubleTake: number;
  doublePass: number;
  /** The double may be beavered, and whether it should be. */
  beavers: boolean;
  beaver: boolean;
  atScore: AtScore | null;
}

export const chancesOf = ([single, gammon, backgammon, , gammoned, backgammoned]: Value): number[] =>
  [single + gammon + backgammon, gammon + backgammon, backgammon, gammoned + backgammoned, backgammoned].map((chance) =>
    clamp(chance, 0, 1),
  );

export const searchOf = (evaluator: Evaluator, state: GameState, pause?: Pause): Search =>
  new Search(evaluator, stakesOf(evaluator.tables.matchEquities, state), pause);

let lastSolved: { key: string; solution: Solution } | undefined;

/** Null unless the answer is exact. A turn's cube action, its play and the play that was made share one solution. */
async function solved(search: Search, position: Position, depth: number): Promise<Solution | null> {
  const { shortBearoff, moveFilters } = search.evaluator.tables;
  if (depth !== 0 && !(depth in moveFilters))
    throw new Error(`The depth is ${depth}; choose 0, ${Object.keys(moveFilters).join(", ")}.`);
  if (!depth || !isShort(shortBearoff, position)) return null;
  const key = JSON.stringify([position, search.stakes]);
  if (lastSolved?.key !== key) lastSolved = { key, solution: await solve(search, position) };
  return lastSolved.solution;
}

/** Every legal play, best first. The best two, and the one whose result is `played`, get the full depth. */
export async function rankPlays(
  evaluator: Evaluator,
  state: GameState,
  depth: number,
  pause?: Pause,
  played?: Position,
): Promise<Play[]> {
  const [search, position] = [searchOf(evaluator, state, pause), moversPosition(state)];
  const solution = await solved(search, position, depth);
  const moves = state.dice ? legalMoves(position, state.dice) : [];
  if (!moves.length) return [];
  const judge = (move: number, ply: number) =>
    solution?.afterMove(moves[move].result) ?? search.afterMove(flipped(moves[move].result), ply);
  const made = played ? moves.findIndex(({ result }) => String(result) === String(played)) : -1;
  const rows = await filtered(judge, search, moves.length, solution ? [depth] : range(depth + 1), made);
  return rows.map(({ move, equity, depth, value }) => ({
    ...moves[move],
    notation: notation(moves[move]),
    equity,
    loss: Math.max(0, rows[0].equity - equity),
    chances: chancesOf(value),
    depth,
    exact: !!solution,
    rollout: null,
  }));
}

function verdictOf(noDouble: number, doubleTake: number, doublePass: number): CubeAction["verdict"] {
  if (Math.min(doubleTake, doublePass) > noDouble - 1e-6)
    return doubleTake < doublePass ? "double/take" : "double/pass";
  return noDouble > doublePass ? "too good" : "no double";
}

/** From the equities with no double and after a plain take. */
export function actionOf(
  { evaluator, stakes }: Search,
  state: GameState,
  [held, taken]: number[],
  outcomes: Value,
  depth: number,
): CubeAction {
  const [doubleTake, doublePass] = [evaluator.at(stakes).afterTake(PRESENT, taken), 1];
  // When any loss ends the match a double risks nothing, so only noise could put waiting ahead of a take.
  const free = state.matchLength && away(state, -state.turn) <= state.cube;
  const [noDouble, beavers] = [free ? Math.min(held, doubleTake) : held, stakes.beaverLevels > 0];
  return {
    verdict: verdictOf(noDouble, doubleTake, doublePass),
    ...{ noDouble, doubleTake, doublePass, beavers, beaver: beavers && doubleTake < 0 },
    atScore: atScore(evaluator.tables.matchEquities, state, [noDouble, doubleTake, doublePass]),
    ...{ chances: chancesOf(outcomes), depth, exact: false, rollout: null },
  };
}

function searchedAction(search: Search, state: GameState, value: Value, depth: number): CubeAction {
  return actionOf(search, state, [value[EQUITIES], value[EQUITIES + search.doubledState(0, PRESENT)]], value, depth);
}

export async function cubeAction(
  evaluator: Evaluator,
  state: GameState,
  depth: number,
  pause?: Pause,
): Promise<CubeAction | null> {
  if (whyNoDouble(state)) return null;
  const [search, position] = [searchOf(evaluator, state, pause), moversPosition(state)];
  const solution = await solved(search, position, depth);
  const value = solution?.beforeRoll ?? (await search.beforeRoll(position, depth));
  return { ...searchedAction(search, state, value, depth), exact: !!solution };
}

/** For a caller that cannot wait. It solves no bear-off. */
export function quickCubeAction(evaluator: Evaluator, state: GameState, depth: 0 | 1): CubeAction | null {
  if (whyNoDouble(state)) return null;
  const search = searchOf(evaluator, state);
  return searchedAction(search, state, evaluator.value(search.stakes, 0, moversPosition(state), depth), depth);
}
