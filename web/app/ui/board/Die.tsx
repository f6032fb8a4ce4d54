import type { Side } from "bgvision-kit";

/** The pips of each face, as cells of a 3 by 3 grid. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

export const Die = ({ value, side, x, y }: { value: number; side: Side; x: number; y: number }) => (
  <g class={`piece ${side}`} transform={`translate(${x} ${y})`}>
    <rect x={-15} y={-15} width={30} height={30} rx={6} />
    {PIPS[value - 1].map((cell) => (
      <circle key={cell} class="pip" cx={8 * (cell % 3) - 8} cy={8 * Math.floor(cell / 3) - 8} r={2.9} />
    ))}
  </g>
);
