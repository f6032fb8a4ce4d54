/** The board as SVG. With `onTap`, every point and each side's bar is a button. */
import {
  amountText,
  CHECKERS_A_SIDE,
  checkersOf,
  type Point,
  pointOf,
  positionOf,
  range,
  SIDES,
  type Side,
} from "bgvision-kit";
import type { FullGame } from "../model/entry";
import { capitalised, placeName } from "../model/words";
import { useNaming } from "../parts/Named";
import { Arrows, type Shown } from "./Arrows";
import { Die } from "./Die";
import {
  BORDER,
  CHECKER,
  endOf,
  HEIGHT,
  isUpper,
  MIDDLE,
  marginX,
  PITCH,
  spotOf,
  TALLEST,
  traySpot,
  WIDTH,
} from "./geometry";

/** By place. */
export type Marks = Readonly<Record<number, "doubted" | "selected" | "target">>;

interface Props {
  game: FullGame;
  play?: Shown | readonly Shown[] | null;
  marks?: Marks;
  onTap?: (place: number) => void;
}

/** Dark checkers have a ring, so that the sides differ in more than colour. */
const Checker = ({ side, at: [x, y], text }: { side: Side; at: Point; text?: number | false }) => (
  <g class={`piece ${side}`} transform={`translate(${x} ${y})`}>
    <circle r={CHECKER / 2 - 0.5} />
    {text ? <text>{text}</text> : side === "dark" && <circle class="ring" r={10} />}
  </g>
);

/** The attributes that make a place a button, on the diagram or on the photo. */
export function usePlaceButton({ game, marks = {}, onTap }: Props) {
  const named = useNaming();
  return (place: number) =>
    onTap && {
      role: "button" as const,
      tabindex: 0,
      "aria-label": named(
        `${capitalised(placeName(game, place))}: ${amountText(game.layout[place])}${marks[place] ? `, ${marks[place]}` : ""}`,
      ),
      "data-repeats": true,
      onClick: () => onTap(place),
      onKeyDown: (event: KeyboardEvent) => {
        if (event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        if (!event.repeat) onTap(place);
      },
    };
}

function Place({ game, place, marks = {}, onTap }: Props & { place: number }) {
  const [count, mark, upper, [x]] = [game.layout[place], marks[place], isUpper(game, place), spotOf(game, place, 0)];
  const [base, inward] = upper ? [BORDER, 1] : [HEIGHT - BORDER, -1];
  const height = Math.abs(count);
  const asButton = usePlaceButton({ game, marks, onTap })(place);
  return (
    <g class={`place ${mark ?? ""}`} {...asButton}>
      {place < 24 && (
        <polygon
          class={(place % 2 === 0) === upper ? "pale" : "deep"}
          points={`${x - PITCH / 2},${base} ${x + PITCH / 2},${base} ${x},${base + inward * 4.7 * CHECKER}`}
        />
      )}
      <rect class="area" x={x - PITCH / 2} y={upper ? 2 : MIDDLE[1] + 2} width={PITCH} height={HEIGHT / 2 - 4} rx={7} />
      {place < 24 && (
        <text class="number" x={x} y={base - inward * 10}>
          {pointOf(game.lightHome, game.onRoll, place)}
        </text>
      )}
      {range(Math.min(height, TALLEST)).map((k) => (
        <Checker
          key={k}
          side={count > 0 ? "light" : "dark"}
          at={spotOf(game, place, k)}
          text={k === TALLEST - 1 && height > TALLEST && height}
        />
      ))}
    </g>
  );
}

function Tray({ game, side }: { game: FullGame; side: Side }) {
  const off = CHECKERS_A_SIDE - checkersOf(positionOf(game, side));
  const [x, y] = traySpot(game, side);
  return (
    <g>
      <rect class="tray" x={x - 15} y={y - 82} width={30} height={164} rx={5} />
      {range(Math.max(0, off)).map((k) => (
        <g key={k} class={`piece ${side}`}>
          <rect x={x - 13} y={y + endOf(game, side) * (75 - 10.7 * k) - 4.5} width={26} height={9} rx={3} />
        </g>
      ))}
    </g>
  );
}

function Cube({ game }: { game: FullGame }) {
  const { value, owner } = game.cube;
  return (
    <g
      class="cube"
      transform={`translate(${marginX(game, "cube")} ${MIDDLE[1] + (owner ? 170 * endOf(game, owner) : 0)})`}
    >
      <rect x={-16} y={-16} width={32} height={32} rx={6} />
      <text>{value}</text>
    </g>
  );
}

export function Diagram(props: Props) {
  const { game, play, onTap } = props;
  const diceX = MIDDLE[0] + 3.5 * PITCH * endOf(game, game.onRoll);
  return (
    // biome-ignore lint/a11y/useSemanticElements: a screen reader may take a bare SVG for a picture, and skip its buttons.
    <svg class="diagram" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="group" aria-label="The position" aria-hidden={!onTap}>
      <rect class="case" width={WIDTH} height={HEIGHT} rx={14} />
      {[PITCH, MIDDLE[0] + PITCH / 2].map((x) => (
        <rect key={x} class="field" x={x} y={BORDER} width={6 * PITCH} height={HEIGHT - 2 * BORDER} />
      ))}
      {range(26).map((place) => (
        <Place key={place} {...props} place={place} />
      ))}
      <g class="scenery">
        {SIDES.map((side) => (
          <Tray key={side} game={game} side={side} />
        ))}
        {!game.stakes.crawford && <Cube game={game} />}
        {game.dice?.map((value, k) => (
          <Die key={k} value={value} side={game.onRoll} x={diceX + 40 * k - 20} y={MIDDLE[1]} />
        ))}
        {[play ?? []].flat().map((each, k) => (
          <Arrows
            key={k}
            game={game}
            play={each}
            spot={(place, height) => spotOf(game, place, height)}
            off={traySpot(game, game.onRoll)}
            unit={CHECKER}
          />
        ))}
      </g>
    </svg>
  );
}
