/** The panel in which a turn is said. */
import { type Dice, range, stateOf, whyNoDouble } from "bgvision-kit";
import { capitalised, rollText } from "../../ui/model/words";
import { Option } from "../../ui/parts/Option";
import { PlayPicker } from "../../ui/sheets/PlayPicker";
import { PLAYERS } from "../model/record";
import { hopsText, RESIGNED } from "../model/words";
import { Name } from "../parts/Name";
import type { Composing } from "./composing";

const ROLLS = range(6).flatMap((high) => range(high + 1).map((low): Dice => [high + 1, low + 1]));

interface Props {
  composing: Composing;
  names: readonly string[];
  /** The turn before is a double or a beaver. */
  answering: boolean;
}

export const Do = ({ label, onClick, primary }: { label: string; onClick?: () => void; primary?: boolean }) => (
  <button type="button" class={primary ? "primary" : undefined} disabled={!onClick} onClick={onClick}>
    {label}
  </button>
);

function Action({ composing: { sketch, board, change, roll, finish }, names, answering }: Props) {
  const mayDouble = !whyNoDouble(stateOf(board));
  return (
    <>
      <fieldset class="pair" aria-label="Who acts">
        {PLAYERS.map((player) => (
          <Option key={player} chosen={player === sketch.player} onChoose={() => change({ player })}>
            <Name of={player} among={names} />
          </Option>
        ))}
      </fieldset>
      {answering ? (
        <div class="choices">
          <Do label="Take" onClick={() => finish({ action: "take" })} />
          <Do label="Pass" onClick={() => finish({ action: "pass" })} />
          {board.stakes.beavers && <Do label="Beaver" onClick={() => finish({ action: "take", redoubled: true })} />}
        </div>
      ) : (
        <>
          <fieldset class="dice" aria-label="The roll">
            {ROLLS.map((dice) => (
              <Do key={String(dice)} label={rollText(dice)} onClick={() => roll(dice)} />
            ))}
          </fieldset>
          <div class="pair">
            <Do label="Double" onClick={mayDouble ? () => finish({ action: "double" }) : undefined} />
            <Do label="Resign" onClick={() => change({ resigning: true })} />
          </div>
        </>
      )}
    </>
  );
}

const Resignation = ({ composing: { sketch, finish }, names }: Props) => (
  <>
    <p>
      <Name of={sketch.player} among={names} /> resigns:
    </p>
    {RESIGNED.map((size, k) => (
      <Do key={size} label={capitalised(size)} onClick={() => finish({ action: "resign", level: k + 1 })} />
    ))}
  </>
);

function FreePlay({ composing: { sketch, change, moveFreely, finish } }: Props) {
  const { hops = [], source } = sketch.free ?? {};
  return (
    <>
      <p aria-live="polite">{hops.length ? `So far: ${hopsText(hops)}` : "Tap a checker, and then where it went."}</p>
      <div class="pair">
        <Do label="Bear it off" onClick={source ? () => moveFreely(0) : undefined} />
        <Do
          primary
          label={hops.length ? "Finish the play" : "Nothing moved"}
          onClick={() => finish({ action: "play", dice: sketch.dice, steps: hops, illegal: true })}
        />
      </div>
      <Do label="Start again" onClick={() => change({ free: { hops: [] } })} />
    </>
  );
}

export function Composer(props: Props) {
  const { sketch, making, change, play } = props.composing;
  if (sketch.resigning) return <Resignation {...props} />;
  if (sketch.free) return <FreePlay {...props} />;
  if (!making) return <Action {...props} />;
  return (
    <>
      <PlayPicker making={making} onPick={play} />
      <Do label="An illegal play" onClick={() => change({ free: { hops: [] } })} />
    </>
  );
}
