/** Placing checkers by hand: each tap on the diagram adds one of the chosen side's, or takes one away. */
import { checkersOf, layoutOf, positionOf, SIDES, type Side, START } from "bgvision-kit";
import { apply, close, open, travel } from "../actions";
import { setCounts } from "../model/edits";
import { capitalised } from "../model/words";
import { Frame } from "../parts/Frame";
import { Named } from "../parts/Named";
import { Option } from "../parts/Option";
import type { View } from "../screens/position/view";

interface Props {
  view: View;
  /** Null takes checkers away. */
  hand: Side | null;
  onHand: (hand: Side | null) => void;
}

export function SetupSheet({ view: { game, entry }, hand, onHand }: Props) {
  const lay = (layout: number[]) => apply(setCounts({ ...layout }));
  return (
    <Frame title="Set up the checkers" kind="sheet">
      <fieldset class="thirds" aria-label="What a tap does">
        {SIDES.map((side) => {
          const count = checkersOf(positionOf(game, side));
          return (
            <Option
              key={side}
              chosen={hand === side}
              label={`Add ${side}; ${count} on the board`}
              onChoose={() => onHand(side)}
            >
              <Named>{`${capitalised(side)} ${count}`}</Named>
            </Option>
          );
        })}
        <Option chosen={!hand} onChoose={() => onHand(null)}>
          Take away
        </Option>
      </fieldset>
      <div class="thirds">
        <button type="button" onClick={() => lay(game.layout.map(() => 0))}>
          Empty board
        </button>
        <button type="button" onClick={() => lay(layoutOf(START, game.lightHome, "light"))}>
          Opening
        </button>
        <button type="button" data-repeats disabled={entry.at === 0} onClick={() => travel(-1)}>
          Undo
        </button>
      </div>
      <div class="pair">
        <button type="button" onClick={() => open("dice")}>
          Set the roll
        </button>
        <button type="button" class="primary" onClick={close}>
          Done
        </button>
      </div>
      <p class="footnote">Tap the points and the bar. Checkers that are not on the board count as borne off.</p>
    </Frame>
  );
}
