/** Legal moves and their notation. */
import type { Position } from "./position";

/** In the mover's numbering: 25 is the bar and 0 is off. */
export interface Step {
  source: number;
  target: number;
  hit: boolean;
}

export interface Move {
  steps: Step[];
  /** Still from the mover's side. */
  result: Position;
}

export function rearmost(position: Position): number {
  let point = 25;
  while (point > 0 && position[point] <= 0) point--;
  return point;
}

/** The move so far, with each step that one die allows. */
export function extended({ steps, result: before }: Move, die: number): Move[] {
  const last = rearmost(before);
  const moves: Move[] = [];
  for (let source = last; source > (last === 25 ? 24 : 0); source--) {
    const target = Math.max(0, source - die);
    const open = target ? before[target] >= -1 : last <= 6 && (source === die || source === last);
    if (before[source] <= 0 || !open) continue;
    const result = [...before];
    const hit = target > 0 && before[target] === -1;
    result[source]--;
    if (target) result[target] += hit ? 2 : 1;
    if (hit) result[0]--;
    moves.push({ steps: [...steps, { source, target, hit }], result });
  }
  return moves;
}

function distinct(moves: Move[]): Move[] {
  const seen = new Set<string>();
  return moves.filter(({ result }) => {
    const key = String.fromCharCode(...result);
    return !seen.has(key) && seen.add(key);
  });
}

/** One move for each position that the roll can reach: both dice if possible, else the larger. */
export function legalMoves(position: Position, dice: readonly number[]): Move[] {
  const [high, low] = [Math.max(...dice), Math.min(...dice)];
  const options = (
    high === low
      ? [[high, high, high, high]]
      : [
          [high, low],
          [low, high],
        ]
  ).map((order) => {
    let moves: Move[] = [{ steps: [], result: position }];
    for (const die of order) {
      const longer = distinct(moves.flatMap((move) => extended(move, die)));
      if (!longer.length) break;
      moves = longer;
    }
    return moves;
  });
  const most = Math.max(...options.map(([first]) => first.steps.length));
  const longest = options.filter(([first]) => first.steps.length === most);
  if (most < 2) return most ? longest[0] : [];
  // In Python's order, which settles ties between plays: by the smaller die first, but with the larger die's steps.
  const byResult = longest.reverse().flatMap((moves) => moves.map((move) => [String(move.result), move] as const));
  return [...new Map(byResult).values()];
}

/** The points that each moving checker starts on, hits on and ends on. */
export function routesOf({ steps }: Move): number[][] {
  const paths: Step[][] = [];
  for (const step of [...steps].sort((a, b) => b.source - a.source || +b.hit - +a.hit)) {
    const arrivals = paths.filter((path) => path[path.length - 1].target === step.source);
    const path = arrivals.find((each) => !each[each.length - 1].hit) ?? arrivals[0];
    if (path) path.push(step);
    else paths.push([step]);
  }
  const routes = paths.map((path) => [
    path[0].source,
    ...path.filter((step, k) => step.hit || k === path.length - 1).map(({ target }) => target),
  ]);
  return routes.sort((a, b) => b[0] - a[0] || b[b.length - 1] - a[a.length - 1]);
}

export function notation(move: Move): string {
  const hits = new Set(move.steps.filter(({ hit }) => hit).map(({ target }) => target));
  const name = (point: number) => (point === 25 ? "bar" : point === 0 ? "off" : String(point));
  const routes = routesOf(move).map(String);
  const parts = [...new Set(routes)].map((route) => {
    const times = routes.filter((other) => other === route).length;
    const stops = route.split(",").map((point, k) => name(+point) + (k && hits.delete(+point) ? "*" : ""));
    return stops.join("/") + (times > 1 ? `(${times})` : "");
  });
  return parts.join(" ");
}
