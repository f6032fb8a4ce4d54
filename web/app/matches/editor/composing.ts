/** Saying what one turn was: who acted, then the roll or the cube action, then the play. */
import {
  type Dice,
  type Home,
  layoutOf,
  legalMoves,
  type Move,
  type Position,
  placeOf,
  pointOf,
  positionOf,
  SIDES,
} from "bgvision-kit";
import type { ComponentProps } from "preact";
import { useMemo } from "preact/hooks";
import type { Diagram } from "../../ui/board/Diagram";
import type { FullGame } from "../../ui/model/entry";
import { type Making, useMaking } from "../../ui/sheets/making";
import { afterHops, boardOf, hopsOf, playMadeBy } from "../model/boards";
import type { Hop, Player, Turn } from "../model/record";

/** A turn as far as it has been said. */
export interface Sketch {
  /** It takes the place of the turn at the cursor, and does not go before it. */
  readonly replaces: boolean;
  readonly player: Player;
  readonly dice?: Dice;
  readonly resigning?: boolean;
  /** The checkers are being moved with no regard to the rules. */
  readonly free?: { readonly hops: readonly Hop[]; readonly source?: number };
}

export interface Composing {
  readonly sketch: Sketch;
  readonly board: FullGame;
  readonly making: Making | null;
  readonly diagram: ComponentProps<typeof Diagram>;
  change(fields: Partial<Sketch>): void;
  roll(dice: Dice): void;
  play(move: Move): void;
  moveFreely(point: number): void;
  finish(turn: Omit<Turn, "player">): void;
}

interface Setting {
  /** Before the turn. */
  xgid: string;
  atBottom: Player | Home;
  /** The turn at the cursor. */
  old: Turn | undefined;
  onChange: (sketch: Sketch) => void;
  onFinish: (turn: Turn) => void;
}

/** A roll that leaves no choice, or that fits the play that was there, needs nothing more said. */
function obviousPlay(position: Position, dice: Dice, before?: readonly Hop[]): Hop[] | undefined {
  const plays = legalMoves(position, dice);
  const kept = before && playMadeBy(before, position, plays);
  return kept ? hopsOf(kept) : plays.length < 2 ? plays.flatMap(hopsOf) : undefined;
}

export function useComposing(sketch: Sketch | null, { xgid, atBottom, old, onChange, onFinish }: Setting) {
  const [side, dice] = [SIDES[sketch?.player ?? 0], sketch?.dice ?? null];
  const board = useMemo(() => ({ ...boardOf(xgid, atBottom), onRoll: side, dice }), [xgid, atBottom, side, dice]);
  const finish: Composing["finish"] = (turn) => sketch && onFinish({ player: sketch.player, ...turn });
  const play = (move: Move) => finish({ action: "play", dice: sketch?.dice, steps: hopsOf(move) });
  const making = useMaking(board, Boolean(dice && !sketch?.free), play);
  if (!sketch) return null;

  const change = (fields: Partial<Sketch>) => onChange({ ...sketch, ...fields });
  const { hops = [], source } = sketch.free ?? {};
  const position = afterHops(positionOf(board, side), hops);
  const roll = (rolled: Dice) => {
    const steps = obviousPlay(
      position,
      rolled,
      sketch.replaces && old?.player === sketch.player ? old.steps : undefined,
    );
    if (steps) finish({ action: "play", dice: rolled, steps });
    else change({ dice: rolled });
  };
  const moveFreely = (point: number) => {
    const lands = source !== undefined && point !== source && point < 25 && (!point || position[point] >= -1);
    if (lands) change({ free: { hops: [...hops, [source, point]] } });
    else change({ free: { hops, source: point !== source && position[point] > 0 ? point : undefined } });
  };
  const point = (place: number) => pointOf(board.lightHome, side, place);
  const diagram: Composing["diagram"] = sketch.free
    ? {
        game: { ...board, layout: layoutOf(position, board.lightHome, side) },
        marks: source ? { [placeOf(board.lightHome, side, source)]: "selected" } : {},
        onTap: (place) => point(place) && moveFreely(point(place)),
      }
    : { game: making?.game ?? board, marks: making?.marks, onTap: making?.tap };
  return { sketch, board, making, diagram, change, roll, play, moveFreely, finish } satisfies Composing;
}
