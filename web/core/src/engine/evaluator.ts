/** The kernels with a kit's nets and tables in their memory. What comes out is a copy, unless it says otherwise. */
import { range, sum } from "../numbers";
import { type Board, EQUITIES, ROLLS, type Value } from "./boards";
import { type Address, type Kernels, newKernels } from "./kernels";
import type { Stakes } from "./stakes";
import type { Tables } from "./tables";

const [COUNTS, WIDTH] = [26, 32];
const BEAROFF_COLUMNS = 40;

export class Evaluator {
  readonly #kernels: Kernels;
  readonly #bytes: Int8Array;
  readonly #doubles: Float64Array;
  #stakes?: Stakes;

  /** `bearoff` is column by column, as the kit has it. */
  constructor(
    readonly tables: Tables,
    nets: Int16Array,
    bearoff: Uint16Array,
  ) {
    const [kernels, [weights, table]] = newKernels([nets.byteLength, bearoff.byteLength]);
    const { buffer } = kernels.memory;
    [this.#kernels, this.#bytes, this.#doubles] = [kernels, new Int8Array(buffer), new Float64Array(buffer)];
    new Int16Array(buffer, weights).set(nets);
    const [rows, positions] = [new Uint16Array(buffer, table), bearoff.length / BEAROFF_COLUMNS];
    for (let position = 0; position < positions; position++)
      for (let column = 0; column < BEAROFF_COLUMNS; column++)
        rows[position * BEAROFF_COLUMNS + column] = bearoff[column * positions + position];
    const { nets: starts, pruning, cubeEfficiency } = tables;
    kernels.setEvaluator(weights + 2 * starts.main, weights + 2 * starts.pruning, table);
    kernels.setPruning(pruning.width, pruning.margin, pruning.tie);
    this.#write([cubeEfficiency.contact, cubeEfficiency.bearoff, ...cubeEfficiency.race], kernels.EFFICIENCIES.value);
  }

  #write(numbers: ArrayLike<number>, address: Address): Address {
    this.#doubles.set(numbers, address / 8);
    return address;
  }

  #read(address: Address, length = EQUITIES + (this.#stakes?.cubeStates ?? 0)): Value {
    return this.#doubles.slice(address / 8, address / 8 + length);
  }

  #place(board: Board): Address {
    const address = this.#kernels.BOARD.value;
    this.#bytes.set(board, address);
    return address;
  }

  /** The kernels, set to these stakes. Another search may set them again during any pause. */
  at(stakes: Stakes): Kernels {
    const kernels = this.#kernels;
    if (stakes === this.#stakes) return kernels;
    this.#stakes = stakes;
    this.#write(stakes.payoffs.flat(2), kernels.PAYOFFS.value);
    this.#write(stakes.aims.flat(2), kernels.AIMS.value);
    const bits = stakes.mayDouble.flatMap((levels, player) =>
      levels.map((may, level) => +may << (16 * player + level)),
    );
    kernels.setStakes(stakes.payoffs[0].length, stakes.aims[0].length, stakes.beaverLevels, sum(bits));
    return kernels;
  }

  /** The rows for `row` and `roughChances` that hold each position after a roll, from the next player's side. */
  replies(board: Board, roll: number): number[] {
    const rows = this.#kernels.replies(this.#place(board), roll);
    return range((rows >> 16) - (rows & 0xffff)).map((row) => row + (rows & 0xffff));
  }

  /** A view, which lasts until the next plays are listed. */
  row(row: number): Int8Array {
    const address = this.#kernels.BOARDS.value + WIDTH * row;
    return this.#bytes.subarray(address, address + COUNTS);
  }

  /** By the small net. */
  roughChances(row: number): Value {
    return this.#read(this.#kernels.roughChances(row), EQUITIES);
  }

  /** A side's place in the one-sided bear-off table. */
  homeIndex(board: Board, opponent: boolean): number {
    return this.#kernels.home(this.#place(board), opponent) >> 4;
  }

  /** The value for `player`, who is on roll and does not double now, at a depth of 0 or 1. */
  value(stakes: Stakes, player: number, board: Board, depth: number): Value {
    const kernels = this.at(stakes);
    if (depth) kernels.lookAhead(player, this.#place(board), this.tables.pruning.width);
    else kernels.evaluateValue(player, this.#place(board), kernels.MEAN.value);
    return this.#read(kernels.MEAN.value);
  }

  /** For each roll and each of `columns`: the play that is best for it, as the board after it and its value there. */
  bestPlays(stakes: Stakes, player: number, board: Board, columns: number[]): { board: Board; worth: number }[][] {
    const kernels = this.at(stakes);
    kernels.lookAhead(player, this.#place(board), this.tables.pruning.width);
    return ROLLS.map((_, roll) => {
      const boards: Board[] = [];
      return columns.map((column) => {
        const best = kernels.best(roll, column);
        const address = kernels.candidateBoard(roll, best);
        boards[best] ??= this.#bytes.slice(address, address + COUNTS);
        return { board: boards[best], worth: this.#doubles[kernels.candidateValue(roll, best) / 8 + column] };
      });
    });
  }

  /** Let `player` double where that is best, then restate the value for the other player. */
  decidedAndTurned(stakes: Stakes, player: number, value: Value): Value {
    const kernels = this.at(stakes);
    kernels.decideAndTurn(player, this.#write(value, kernels.VALUE.value));
    return this.#read(kernels.VALUE.value);
  }

  /** One game of a rollout. For each cube state, player 0's six chances and then their equity. */
  playOut(stakes: Stakes, player: number, board: Board, dice: number[], cubes: number[]): Value[] {
    const kernels = this.at(stakes);
    this.#bytes.set(dice, kernels.DICE.value);
    this.#bytes.set(cubes, kernels.CUBES.value);
    kernels.playOut(player, this.#place(board), dice.length, cubes.length);
    return cubes.map((_, branch) => this.#read(kernels.RESULTS.value + 8 * (EQUITIES + 1) * branch, EQUITIES + 1));
  }
}
