/** A play, as an arrow for each die. */
import { type Point, placeOf, positionOf, type Step } from "bgvision-kit";
import { type FullGame, same } from "../model/entry";

/** The play to draw, and whether it is the best. */
export interface Shown {
  readonly steps: readonly Step[];
  readonly best: boolean;
}

interface Props {
  game: FullGame;
  play: Shown;
  /** Where the checker at a height on a place lies, counting from 0. */
  spot: (place: number, height: number) => Point;
  off: Point;
  /** A checker's width. */
  unit: number;
}

interface ArrowProps {
  from: Point;
  to: Point;
  unit: number;
  towards: Point;
  /** How many arrows before it join the same two spots. */
  repeat: number;
}

/** Bowed, so that arrows along one row don't hide each other, or the checkers between. */
function Arrow({ from, to, unit, towards, repeat }: ArrowProps) {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const middle = [from[0] + dx / 2, from[1] + dy / 2];
  const inward = (towards[0] - middle[0]) * -dy + (towards[1] - middle[1]) * dx < 0 ? -1 : 1;
  const bow = inward * Math.min(0.3, (1.4 * unit) / Math.hypot(dx, dy)) * (1 - 0.9 * repeat);
  const bend = [middle[0] - dy * bow, middle[1] + dx * bow];
  const angle = Math.atan2(to[1] - bend[1], to[0] - bend[0]);
  const back = (turn: number, length: number) => [
    to[0] - length * unit * Math.cos(angle + turn),
    to[1] - length * unit * Math.sin(angle + turn),
  ];
  const shaft = `M${from}Q${bend} ${back(0, 0.4)}`;
  return (
    <g class="arrow">
      <path class="halo" d={shaft} stroke-width={0.26 * unit} />
      <path class="head" d={`M${to}L${back(0.45, 0.6)}L${back(-0.45, 0.6)}Z`} stroke-width={0.05 * unit} />
      <circle class="head" cx={from[0]} cy={from[1]} r={0.19 * unit} stroke-width={0.05 * unit} />
      <path class="shaft" d={shaft} stroke-width={0.16 * unit} />
    </g>
  );
}

export function Arrows({ game, play, spot, off, unit }: Props) {
  const heights = positionOf(game, game.onRoll).map((count) => Math.max(0, count));
  const at = (point: number, height: number) =>
    point ? spot(placeOf(game.lightHome, game.onRoll, point), height) : off;
  const centre = [0, 1].map((axis) => (spot(0, 0)[axis] + spot(23, 0)[axis]) / 2);
  const ends = play.steps.map(({ source, target }) => [at(source, --heights[source]), at(target, heights[target]++)]);
  const arrows = ends.map(([from, to], k) => {
    const repeat = ends.slice(0, k).filter((earlier) => same(earlier, [from, to])).length;
    return <Arrow key={k} from={from} to={to} unit={unit} towards={centre} repeat={repeat} />;
  });
  return <g class={play.best ? "arrows" : "arrows other"}>{arrows}</g>;
}
