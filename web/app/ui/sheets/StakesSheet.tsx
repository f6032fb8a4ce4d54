import { range, SIDES, type Side, type Stakes } from "bgvision-kit";
import { useState } from "preact/hooks";
import { apply, choose, playOnFrom } from "../actions";
import { atMatchPoint, confirm, type Edit, setCrawford, setMatchLength, setMoneyRule, setScore } from "../model/edits";
import { type Version, versionOf } from "../model/entry";
import { capitalised } from "../model/words";
import { Frame } from "../parts/Frame";
import { Named } from "../parts/Named";
import { Option } from "../parts/Option";
import type { View } from "../screens/position/view";

/** As far as the match equity table goes. */
const LONGEST_MATCH = 25;
const USUAL_LENGTHS = [0, 3, 5, 7, 9];

function Lengths({ chosen, before }: { chosen: number; before: Version }) {
  const others = [...new Set([...range(LONGEST_MATCH + 1), chosen])].filter((n) => !USUAL_LENGTHS.includes(n));
  return (
    <div class="lengths">
      {USUAL_LENGTHS.map((length) => (
        <Option
          key={length}
          chosen={length === chosen}
          label={length ? `Match to ${length}` : "Money"}
          onChoose={() => apply(setMatchLength(length, before))}
        >
          {length || "Money"}
        </Option>
      ))}
      <select
        aria-label="Another match length"
        class={others.includes(chosen) ? "chosen" : undefined}
        value={others.includes(chosen) ? chosen : ""}
        onChange={(event) => apply(setMatchLength(+event.currentTarget.value, before))}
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

const Score = ({ side, stakes, before }: { side: Side; stakes: Stakes; before: Version }) => (
  <div class="labelled">
    <Named>{capitalised(side)}</Named>
    <div class="grid">
      {range(stakes.matchLength)
        .slice(-LONGEST_MATCH)
        .map((points) => (
          <Option
            key={points}
            chosen={points === stakes.score[side]}
            label={`${capitalised(side)} has ${points}`}
            onChoose={() => apply(setScore(side, points, before))}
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
  const [before] = useState(() => versionOf(view.entry));
  const doubt = view.doubts.find(({ topic }) => topic === "stakes");
  return (
    <Frame title="Match length and score" kind="sheet">
      {doubt && <p class="footnote">{doubt.message}</p>}
      <Lengths chosen={stakes.matchLength} before={before} />
      {stakes.matchLength > 0 && SIDES.map((side) => <Score key={side} side={side} stakes={stakes} before={before} />)}
      <div class="pair ends">
        {stakes.matchLength === 0 ? (
          <div>
            <Rule name="Jacoby rule" on={stakes.jacoby} edit={(on) => setMoneyRule("jacoby", on)} />
            <Rule name="Beavers" on={stakes.beavers} edit={(on) => setMoneyRule("beavers", on)} />
          </div>
        ) : atMatchPoint(stakes) || stakes.crawford ? (
          <Rule name="Crawford game" on={stakes.crawford} edit={setCrawford} />
        ) : (
          <span />
        )}
        <button type="button" class="primary" onClick={() => choose(confirm(["stakes"]))}>
          Done
        </button>
      </div>
      {view.state.inProgress.follows === view.entry.id ? (
        <p class="footnote">These stay for the next photo. The cube stays until the score changes.</p>
      ) : (
        <div class="pair">
          <p class="footnote">These are for this position alone.</p>
          <button type="button" onClick={() => playOnFrom(view.entry.id)}>
            Keep for next photos
          </button>
        </div>
      )}
    </Frame>
  );
}
