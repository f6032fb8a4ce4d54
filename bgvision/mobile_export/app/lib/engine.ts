/** Cubeless money play at one ply. Chances are win, gammon, backgammon, lose gammon and lose backgammon. */
import { bearoffChances } from "./bearoff";
import type { Kit } from "./kit";
import { legalMoves, type Move, notation, rearmost, routesOf } from "./moves";
import { argmax, range, sum, weightedMean } from "./numbers";
import { flipped, type Position } from "./position";

const ROLLS = range(6).flatMap((high) => range(high + 1).map((low) => [high + 1, low + 1]));
const ROLL_WEIGHTS = ROLLS.map(([high, low]) => (high === low ? 1 : 2));

export interface RankedMove extends Move {
  notation: string;
  routes: number[][];
  equity: number;
  chances: number[];
}

const equityOf = ([win, gammon, backgammon, gammoned, backgammoned]: number[]) =>
  2 * win - 1 + gammon + backgammon - gammoned - backgammoned;
const forOpponent = ([win, gammon, backgammon, gammoned, backgammoned]: number[]) => [
  1 - win,
  gammoned,
  backgammoned,
  gammon,
  backgammon,
];

function withoutNet(kit: Kit, position: Position): number[] | null {
  const [mover, opponent] = [rearmost(position), rearmost(flipped(position))];
  if (opponent === 0) {
    const gammoned = sum(position) === 15;
    return [0, 0, 0, +gammoned, +(gammoned && mover > 18)];
  }
  return Math.max(mover, opponent) <= 6 ? bearoffChances(kit.bearoff, position) : null;
}

/** The chances of the player who has just moved, for each result. */
async function evaluate(kit: Kit, results: Position[]): Promise<number[][]> {
  const positions = results.map(flipped);
  const chances = positions.map((position) => withoutNet(kit, position) ?? []);
  const open = range(results.length).filter((k) => !chances[k].length);
  const { batch } = kit.settings.engine;
  for (let start = 0; start < open.length; start += batch) {
    const rows = open.slice(start, start + batch);
    const counts = new Float32Array(batch * 26);
    for (const [row, k] of rows.entries()) counts.set(positions[k], row * 26);
    const { probabilities } = await kit.engine(counts);
    for (const [row, k] of rows.entries()) chances[k] = [...probabilities.subarray(row * 5, row * 5 + 5)];
  }
  return chances.map(forOpponent);
}

async function afterBestReplies(kit: Kit, result: Position): Promise<number[]> {
  if (rearmost(result) === 0) return (await evaluate(kit, [result]))[0];
  const position = flipped(result);
  const replies = ROLLS.map((roll) => legalMoves(position, roll).map((move) => move.result)).map((results) =>
    results.length ? results : [position],
  );
  const chances = await evaluate(kit, replies.flat());
  const best = replies
    .map(({ length }) => chances.splice(0, length))
    .map((options) => options[argmax(options.map(equityOf))]);
  return forOpponent(weightedMean(best, ROLL_WEIGHTS));
}

/** The likely best moves, best first; empty when the roll cannot be played. */
export async function rankMoves(kit: Kit, position: Position, dice: readonly number[]): Promise<RankedMove[]> {
  const moves = legalMoves(position, dice);
  const equities = (
    await evaluate(
      kit,
      moves.map(({ result }) => result),
    )
  ).map(equityOf);
  const order = range(moves.length).sort((a, b) => equities[b] - equities[a]);
  const { mostCandidates, margin } = kit.settings.engine;
  const ranked: RankedMove[] = [];
  for (const k of order
    .slice(0, mostCandidates)
    .filter((k, rank) => rank < 3 || equities[k] > equities[order[0]] - margin)) {
    const chances = await afterBestReplies(kit, moves[k].result);
    ranked.push({
      ...moves[k],
      notation: notation(moves[k]),
      routes: routesOf(moves[k]),
      equity: equityOf(chances),
      chances,
    });
  }
  return ranked.sort((a, b) => b.equity - a.equity);
}
