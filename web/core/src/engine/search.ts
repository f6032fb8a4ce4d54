/** Expectimax over the 21 rolls. Inside the tree each cube state plays each roll as the raw net would play it. */
import { range } from "../numbers";
import { type Board, opponentsRearmost, ROLL_CHANCES } from "./boards";
import { decideAndTurn, EQUITIES, newValue, type Value } from "./cube";
import type { Evaluator } from "./evaluator";
import { evaluateValue, lookAhead } from "./lookahead";
import { doubledState, NO_DOUBLE, PRESENT, type Stakes } from "./stakes";

/** Awaited now and then during a search; it may throw to abandon it. Other searches may run meanwhile. */
export type Pause = () => Promise<void>;

/** The outcomes, and the equity with the cube as it stands. */
const ROOT_COLUMNS = [...range(EQUITIES), EQUITIES + PRESENT];

/** Only the `columns` of a value that were asked for are meaningful. */
export class Search {
  constructor(
    readonly evaluator: Evaluator,
    readonly stakes: Stakes,
    readonly pause?: Pause,
  ) {}

  /** The value for `player`, who is on roll and does not double now; also with the states after a double. */
  async beforeRoll(board: Board, depth: number, player = 0, columns = ROOT_COLUMNS): Promise<Value> {
    const { evaluator, stakes } = this;
    if (depth === 0 || opponentsRearmost(board) === 0) return evaluateValue(evaluator, stakes, player, board);
    await this.pause?.();
    const doubles = columns.flatMap((column) =>
      column < EQUITIES ? [] : doubledState(stakes, player, column - EQUITIES),
    );
    const wanted = [
      ...new Set([...columns, ...doubles.flatMap((cube) => (cube === NO_DOUBLE ? [] : EQUITIES + cube))]),
    ];
    const value = newValue(stakes);
    for (const [roll, { candidates, values, best }] of lookAhead(evaluator, stakes, player, board).entries()) {
      for (const candidate of new Set(wanted.map((column) => best[column]))) {
        const served = wanted.filter((column) => best[column] === candidate);
        const reply =
          depth === 1 ? values[candidate] : await this.afterMove(candidates[candidate], depth - 1, player, served);
        for (const column of served) value[column] += ROLL_CHANCES[roll] * reply[column];
      }
    }
    return value;
  }

  /** The value for `player` of a board on which the opponent is now on roll, and may double. */
  async afterMove(board: Board, depth: number, player = 0, columns = ROOT_COLUMNS): Promise<Value> {
    return decideAndTurn(this.stakes, 1 - player, await this.beforeRoll(board, depth, 1 - player, columns));
  }
}
