/** Ranks plays through filters of growing depth, and judges the cube. */
import { legalMoves, type Move, notation } from "../game/moves";
import { away, flipped, type GameState, moversPosition, type Position, whyNoDouble } from "../game/state";
import { clamp, range } from "../numbers";
import { toBoard } from "./boards";
import { cubelessEquity, EQUITIES, type Value } from "./cube";
import { cumulative } from "./encoding";
import type { Evaluator } from "./evaluator";
import { type Pause, Search } from "./search";
import { isShort, type Solution, solve, solvedAfter } from "./short-bearoff";
import { doubledState, PRESENT, stakesOf } from "./stakes";

export const EQUITY = EQUITIES + PRESENT;

interface Judged {
  /** Cubeless: win, gammon, backgammon, lose gammon and lose backgammon. */
  chances: number[];
  depth: number;
  /** A short bear-off, solved to the end. */
  exact: boolean;
}

/** All figures are the mover's. */
export interface Play extends Move, Judged {
  notation: string;
  equity: number;
  /** Against the best play, with both at this play's depth. */
  loss: number;
}

/** Normalised equities for the doubler. */
export interface CubeAction extends Judged {
  verdict: "double/take" | "double/pass" | "too good" | "no double";
  noDouble: number;
  doubleTake: number;
  doublePass: number;
}

export const chancesOf = (value: Value): number[] => cumulative(value).map((chance) => clamp(chance, 0, 1));

let lastSolved: { key: string; solution: Solution } | undefined;

/** So that a turn's cube action, its play and the play that was made share one solution. */
async function solved(search: Search, position: Position): Promise<Solution> {
  const key = JSON.stringify([position, search.stakes]);
  if (lastSolved?.key !== key) lastSolved = { key, solution: await solve(search, position) };
  return lastSolved.solution;
}

async function prepared(evaluator: Evaluator, state: GameState, depth: number, pause?: Pause) {
  const { matchEquities, shortBearoff, moveFilters } = evaluator.tables;
  if (depth !== 0 && !(depth in moveFilters))
    throw new Error(`The depth is ${depth}; choose 0, ${Object.keys(moveFilters).join(", ")}.`);
  const [search, position] = [new Search(evaluator, stakesOf(matchEquities, state), pause), moversPosition(state)];
  const solution = depth > 0 && isShort(shortBearoff, position) ? await solved(search, position) : null;
  return { search, position, solution };
}

/**
 * Every legal play, best first. A play that a filter dropped never outranks one that was searched deeper.
 * No filter drops the play whose result is `played`.
 */
export async function rankPlays(
  evaluator: Evaluator,
  state: GameState,
  depth: number,
  pause?: Pause,
  played?: Position,
): Promise<Play[]> {
  const { search, position, solution } = await prepared(evaluator, state, depth, pause);
  const moves = state.dice ? legalMoves(position, state.dice) : [];
  let order = moves.map((move) => ({ move, values: [] as Value[] }));
  let kept = order;
  for (const ply of solution ? [depth] : range(depth + 1)) {
    if (ply && !solution && moves.length) {
      const [most, margin] = evaluator.tables.moveFilters[ply];
      const floor = kept[0].values[ply - 1][EQUITY] - margin;
      kept = kept.slice(0, most).filter(({ values }, rank) => rank < 2 || values[ply - 1][EQUITY] > floor);
      kept.push(...order.filter((each) => String(each.move.result) === String(played) && !kept.includes(each)));
    }
    for (const { move, values } of kept)
      values[ply] =
        (solution && solvedAfter(solution, move.result)) ??
        (await search.afterMove(toBoard(flipped(move.result)), ply));
    // Chances break ties, such as among plays that all cash or all lose one point.
    const rounded = (value: Value) => Math.round(1e6 * value[EQUITY]);
    const cubeless = (value: Value) => cubelessEquity(search.stakes, 0, 0, value);
    kept.sort(
      ({ values: { [ply]: a } }, { values: { [ply]: b } }) => rounded(b) - rounded(a) || cubeless(b) - cubeless(a),
    );
    order = [...kept, ...order.filter((each) => !kept.includes(each))];
  }
  return order.map(({ move, values }) => {
    const ply = values.length - 1;
    const equity = values[ply][EQUITY];
    const loss = Math.max(0, order[0].values[ply][EQUITY] - equity);
    const chances = chancesOf(values[ply]);
    return { ...move, notation: notation(move), equity, loss, chances, depth: ply, exact: !!solution };
  });
}

/** When any loss ends the match a double risks nothing, so only noise could put waiting ahead of a take. */
function noDoubleOf(state: GameState, found: number, doubleTake: number): number {
  const free = state.matchLength && away(state, -state.turn) <= state.cube;
  return free ? Math.min(found, doubleTake) : found;
}

function verdictOf(noDouble: number, doubleTake: number, doublePass: number): CubeAction["verdict"] {
  if (Math.min(doubleTake, doublePass) > noDouble - 1e-6)
    return doubleTake < doublePass ? "double/take" : "double/pass";
  return noDouble > doublePass ? "too good" : "no double";
}

export async function cubeAction(
  evaluator: Evaluator,
  state: GameState,
  depth: number,
  pause?: Pause,
): Promise<CubeAction | null> {
  if (whyNoDouble(state)) return null;
  const { search, position, solution } = await prepared(evaluator, state, depth, pause);
  const value = solution?.beforeRoll ?? (await search.beforeRoll(toBoard(position), depth));
  const [doubleTake, doublePass] = [value[EQUITIES + doubledState(search.stakes, 0, PRESENT)], 1];
  const noDouble = noDoubleOf(state, value[EQUITY], doubleTake);
  const verdict = verdictOf(noDouble, doubleTake, doublePass);
  return { verdict, noDouble, doubleTake, doublePass, chances: chancesOf(value), depth, exact: !!solution };
}
