/** Which of a roll's plays go on to each depth, and their order in the end. */
import { range } from "../numbers";
import { EQUITIES, type Value, weighed } from "./boards";
import type { Search } from "./search";
import type { Stakes } from "./stakes";

export interface Row {
  move: number;
  equity: number;
  depth: number;
  value: Value;
}

const steps = (equity: number) => Math.floor(equity * 1e6 + 0.5);

/** For sorting, best first. Chances break ties, such as among plays that all cash or all lose one point. */
export const byMerit =
  ({ aims: [[aims]] }: Stakes) =>
  (a: Row, b: Row): number =>
    steps(b.equity) - steps(a.equity) || b.depth - a.depth || weighed(b.value, aims) - weighed(a.value, aims);

/** Best first. Depths don't compare, so a dropped play is put as far behind the best as it was when dropped. */
export async function filtered(
  judge: (move: number, depth: number) => Value | Promise<Value>,
  { evaluator, stakes }: Search,
  count: number,
  plies: number[],
  played: number,
): Promise<Row[]> {
  const [values, last] = [range(count).map((): Value[] => []), plies[plies.length - 1]];
  const rowAt = (move: number, depth: number): Row => {
    const value = values[move][depth];
    return { move, equity: value[EQUITIES], depth, value };
  };
  async function bestFirst(moves: number[], ply: number): Promise<number[]> {
    for (const move of moves) values[move][ply] ??= await judge(move, ply);
    const rows = moves.map((move) => rowAt(move, ply));
    return rows.sort(byMerit(stakes)).map(({ move }) => move);
  }
  function rowOf(move: number): Row {
    const row = rowAt(move, values[move].length - 1);
    const behind = Math.max(0, rowAt(kept[0], row.depth).equity - row.equity);
    return kept.includes(move) ? row : { ...row, equity: rowAt(kept[0], last).equity - behind };
  }

  let kept = await bestFirst(range(count), plies[0]);
  for (const ply of plies.slice(1)) {
    const [most, margin] = evaluator.tables.moveFilters[ply];
    const floor = rowAt(kept[0], ply - 1).equity - margin;
    kept = kept.slice(0, most).filter((move, rank) => rank < 2 || rowAt(move, ply - 1).equity > floor);
    kept = await bestFirst(played < 0 || kept.includes(played) ? kept : [...kept, played], ply);
  }
  for (;;) {
    const rows = range(count).map(rowOf).sort(byMerit(stakes));
    if (count === 1 || kept.includes(rows[1].move)) return rows;
    for (const ply of plies) await bestFirst([rows[1].move], ply);
    kept = await bestFirst([...kept, rows[1].move], last);
  }
}
