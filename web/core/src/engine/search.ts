/** Expectimax over the 21 rolls. Inside the tree each cube state plays each roll as the raw net would play it. */
import { range } from "../numbers";
import { type Board, EQUITIES, ROLL_CHANCES, type Value } from "./boards";
import type { Evaluator } from "./evaluator";
import { NO_DOUBLE, type Stakes } from "./stakes";

/** Awaited now and then during a search; it may throw to abandon it. Other searches may run meanwhile. */
export type Pause = () => Promise<void>;

/** The outcomes, and the equity with the cube as it stands. */
const ROOT_COLUMNS = range(EQUITIES + 1);

const isOver = (board: Board) => !Array.prototype.some.call(board, (count) => count < 0);

/** Only the `columns` of a value that were asked for are meaningful. */
export class Search {
  constructor(
    readonly evaluator: Evaluator,
    readonly stakes: Stakes,
    readonly pause?: Pause,
  ) {}

  /** The cube state once `player` has doubled and been taken, or NO_DOUBLE if they can't. */
  doubledState(player: number, cube: number): number {
    return this.evaluator.at(this.stakes).doubledState(player, cube);
  }

  /** The value for `player`, who is on roll and does not double now; also with the states after a double. */
  async beforeRoll(board: Board, depth: number, player = 0, columns = ROOT_COLUMNS): Promise<Value> {
    const { evaluator, stakes } = this;
    if (depth === 0 || isOver(board)) return evaluator.value(stakes, player, board, 0);
    await this.pause?.();
    if (depth === 1) return evaluator.value(stakes, player, board, 1);
    const doubles = columns.flatMap((column) =>
      column < EQUITIES ? [] : this.doubledState(player, column - EQUITIES),
    );
    const wanted = [
      ...new Set([...columns, ...doubles.flatMap((cube) => (cube === NO_DOUBLE ? [] : EQUITIES + cube))]),
    ];
    const value = new Float64Array(EQUITIES + stakes.cubeStates);
    for (const [roll, plays] of evaluator.bestPlays(stakes, player, board, wanted).entries())
      for (const after of new Set(plays.map((play) => play.board))) {
        const served = wanted.filter((_, k) => plays[k].board === after);
        const reply = await this.afterMove(after, depth - 1, player, served);
        for (const column of served) value[column] += ROLL_CHANCES[roll] * reply[column];
      }
    return value;
  }

  /** The value for `player` of a board on which the opponent is now on roll, and may double. */
  async afterMove(board: Board, depth: number, player = 0, columns = ROOT_COLUMNS): Promise<Value> {
    const value = await this.beforeRoll(board, depth, 1 - player, columns);
    return this.evaluator.decidedAndTurned(this.stakes, 1 - player, value);
  }
}
