/** The frame of every screen with a board: the board and the score, beside or above a panel and its tools. */
import { pipsOf, positionOf, SIDES } from "bgvision-kit";
import type { ComponentChildren, ComponentProps } from "preact";
import { useRef } from "preact/hooks";
import { Diagram } from "../../ui/board/Diagram";
import { stakesText } from "../../ui/model/words";
import { Icon, type IconName } from "../../ui/parts/Icon";
import { PLAYERS } from "../model/record";
import { Name } from "./Name";

const SWIPE_PX = 40;

interface Props {
  diagram: ComponentProps<typeof Diagram>;
  names: readonly string[];
  /** 1 for a swipe to the left, and -1 for one to the right. */
  onSwipe?: (by: number) => void;
  /** What is shown is about to change, and takes no taps. */
  waiting?: boolean;
  children: ComponentChildren;
}

export function Table({ diagram, names, onSwipe, waiting, children }: Props) {
  const { game } = diagram;
  const down = useRef<PointerEvent>(null);
  const swipe = ({ clientX, clientY }: PointerEvent) => {
    const [across, along] = [clientX - (down.current?.clientX ?? clientX), clientY - (down.current?.clientY ?? 0)];
    if (Math.abs(across) > Math.max(SWIPE_PX, Math.abs(along))) onSwipe?.(-Math.sign(across));
    down.current = null;
  };
  const hold = (event: PointerEvent) => {
    down.current = event;
  };
  const { matchLength, crawford, score } = game.stakes;
  return (
    <>
      <div class="board" inert={waiting} onPointerDown={hold} onPointerUp={swipe}>
        <Diagram {...diagram} />
      </div>
      <div class="stack" inert={waiting}>
        <p class="standing">
          {PLAYERS.map((player) => (
            <span key={player}>
              <Name of={player} among={names} />
              <small>{pipsOf(positionOf(game, SIDES[player]))} pips</small>
            </span>
          ))}
          <small>
            {matchLength ? `${score.light}–${score.dark} to ${matchLength}` : stakesText(game.stakes)}
            {crawford && ", Crawford"}
          </small>
        </p>
        {children}
      </div>
    </>
  );
}

/** Without `onClick` there is nothing for it to do. */
export const Tool = ({ icon, label, onClick }: { icon: IconName; label: string; onClick?: () => void }) => (
  <button type="button" class="plain" data-repeats disabled={!onClick} onClick={onClick}>
    <Icon name={icon} />
    {label}
  </button>
);
