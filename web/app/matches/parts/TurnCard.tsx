/** What happened at one place in a match, and all that is said of it. */
import type { ComponentChildren } from "preact";
import { capitalised } from "../../ui/model/words";
import type { GameView, TurnView } from "../model/view";
import { outcomeText, turnText } from "../model/words";
import { Name } from "./Name";

interface Props {
  game: GameView;
  /** Undefined at the game's end. */
  turn: TurnView | undefined;
  names: readonly string[];
  children?: ComponentChildren;
}

export const TurnCard = ({ game, turn, names, children }: Props) => (
  <div id="turn" class="card" aria-live="polite">
    <p class="deed">
      {turn && <Name of={turn.player} among={names} />}
      <b>{turn ? turnText(turn) : outcomeText(game, names)}</b>
      {children}
    </p>
    {turn?.misfit && (
      <p class="flaw">
        <b>Does not fit.</b> {turn.misfit}
      </p>
    )}
    {turn?.whyIllegal && (
      <p class="flaw">
        <b>Illegal, but it stood.</b> {capitalised(turn.whyIllegal)}.
      </p>
    )}
    {turn?.doubt && <p class="flaw">{capitalised(turn.doubt)}</p>}
    {turn?.comment && <p class="comment">{turn.comment}</p>}
  </div>
);
