import { range, SIDES, type Side, type Stakes } from "bgvision-kit";
import { apply, close } from "../actions";
import { atMatchPoint, type Edit, setCrawford, setJacoby, setMatchLength, setScore } from "../model/edits";
import { capitalised } from "../model/words";
import { Frame } from "../parts/Frame";
import { Named } from "../parts/Named";
import { Option } from "../parts/Option";
import type { View } from "../screens/view";

/** As far as the match equity table goes. */
const LONGEST_MATCH = 25;
const USUAL_LENGTHS = [0, 3, 5, 7, 9, 11];

function Lengths({ chosen }: { chosen: number }) {
  const others = [...new Set([...range(LONGEST_MATCH + 1), chosen])].filter((n) => !USUAL_LENGTHS.includes(n));
  return (
    <div class="lengths">
      {USUAL_LENGTHS.map((length) => (
        <Option
          key={length}
          chosen={length === chosen}
          label={length ? `Match to ${length}` : "Money"}
          onChoose={() => apply(setMatchLength(length))}
        >
          {length || "Money"}
        </Option>
      ))}
      <select
        aria-label="Another match length"
        class={others.includes(chosen) ? "chosen" : undefined}
        value={others.includes(chosen) ? chosen : ""}
        onChange={(event) => apply(setMatchLength(+event.currentTarget.value))}
      >
        <option value="" disabled>
          Other
        </option>
        {others.map((length) => (
          <option key={length}>{length}</option>
        ))}
      </select>
    </div>
  );
}

const Score = ({ side, stakes }: { side: Side; stakes: Stakes }) => (
  <div class="labelled">
    <Named>{capitalised(side)}</Named>
    <div class="strip">
      {range(stakes.matchLength)
        .slice(-LONGEST_MATCH)
        .map((points) => (
          <Option
            key={points}
            chosen={points === stakes.score[side]}
            label={`${capitalised(side)} has ${points}`}
            onChoose={() => apply(setScore(side, points))}
          >
            {points}
          </Option>
        ))}
    </div>
  </div>
);

const Rule = ({ name, on, edit }: { name: string; on: boolean; edit: (on: boolean) => Edit }) => (
  <label class="rule">
    <input type="checkbox" checked={on} onChange={(event) => apply(edit(event.currentTarget.checked))} /> {name}
  </label>
);

export function StakesSheet({ view }: { view: View }) {
  const { stakes } = view.game;
  return (
    <Frame title="Match length and score" kind="sheet">
      <Lengths chosen={stakes.matchLength} />
      {stakes.matchLength > 0 && SIDES.map((side) => <Score key={side} side={side} stakes={stakes} />)}
      <div class="pair">
        {stakes.matchLength === 0 ? (
          <Rule name="Jacoby rule" on={stakes.jacoby} edit={setJacoby} />
        ) : atMatchPoint(stakes) || stakes.crawford ? (
          <Rule name="Crawford game" on={stakes.crawford} edit={setCrawford} />
        ) : (
          <span />
        )}
        <button type="button" class="primary" onClick={close}>
          Done
        </button>
      </div>
      <p class="footnote">These stay for the next photo, and so does a cube that you turn.</p>
    </Frame>
  );
}
