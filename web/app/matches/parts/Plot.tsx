/** A line from left to right, on which a tap picks the nearest point. */
import type { ComponentChildren } from "preact";

const [WIDTH, HEIGHT, LEFT, EDGE] = [330, 112, 34, 8];
/** A dot draws a tap from this far away. */
const REACH = 14;

export interface Dot {
  readonly index: number;
  readonly value: number;
  readonly kind: string;
}

interface Props {
  label: string;
  /** By index; the line skips those that are undefined. */
  values: readonly (number | undefined)[];
  dots: readonly Dot[];
  /** From the lowest value to the highest, each with its text. */
  ticks: readonly (readonly [number, string])[];
  /** Indices before which a rule is drawn. */
  breaks?: readonly number[];
  onPick: (index: number) => void;
  children: ComponentChildren;
}

export function Plot({ label, values, dots, ticks, breaks = [], onPick, children }: Props) {
  const [low, high] = [ticks[0][0], ticks[ticks.length - 1][0]];
  const pitch = (WIDTH - LEFT - EDGE) / values.length;
  const x = (index: number) => LEFT + pitch * (index + 0.5);
  const y = (value: number) => HEIGHT - EDGE - ((value - low) / (high - low)) * (HEIGHT - 2 * EDGE);
  const pick = ({ clientX, currentTarget }: MouseEvent) => {
    const box = (currentTarget as Element).getBoundingClientRect();
    const at = ((clientX - box.left) / box.width) * WIDTH;
    const [dot] = dots.toSorted((a, b) => Math.abs(x(a.index) - at) - Math.abs(x(b.index) - at));
    const under = Math.max(0, Math.min(values.length - 1, Math.floor((at - LEFT) / pitch)));
    onPick(dot && Math.abs(x(dot.index) - at) < REACH ? dot.index : under);
  };
  const line = values.flatMap((value, index) => (value === undefined ? [] : `${x(index)},${y(value)}`));
  return (
    <figure class="plot">
      <figcaption>{children}</figcaption>
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: the lists beside it lead to the same places. */}
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label={label} onClick={pick}>
        {ticks.map(([value, text]) => (
          <g key={value}>
            <path class="rule" d={`M${LEFT} ${y(value)}H${WIDTH - EDGE}`} />
            <text x={LEFT - 4} y={y(value)}>
              {text}
            </text>
          </g>
        ))}
        {breaks.map((index) => (
          <path key={index} class="rule" d={`M${x(index - 0.5)} ${EDGE}V${HEIGHT - EDGE}`} />
        ))}
        <polyline points={line.join(" ")} />
        {dots.map(({ index, value, kind }) => (
          <circle key={index} class={kind} cx={x(index)} cy={y(value)} r={3.6} />
        ))}
      </svg>
    </figure>
  );
}
