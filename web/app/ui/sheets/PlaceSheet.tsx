import { amountText, CHECKERS_A_SIDE, range, SIDES, type Side, signOf } from "bgvision-kit";
import { useState } from "preact/hooks";
import { choose } from "../actions";
import { setCounts } from "../model/edits";
import { capitalised, placeName } from "../model/words";
import { Frame } from "../parts/Frame";
import { Named } from "../parts/Named";
import { Option } from "../parts/Option";
import type { View } from "../screens/position/view";
import { Crop, DoubtNote } from "./DoubtNote";
import { Choices } from "./LayoutSheet";

/** Only choosing a count changes the point, or settles its doubt. */
export function PlaceSheet({ view, place }: { view: View; place: number }) {
  const { game, entry } = view;
  const count = game.layout[place];
  const [side, setSide] = useState<Side>(
    place >= 24 ? SIDES[place - 24] : count ? (count > 0 ? "light" : "dark") : game.onRoll,
  );
  const doubt = view.doubts.find(({ places }) => places.includes(place));
  const sides = place < 24 && (
    <fieldset class="pair" aria-label="Colour">
      {SIDES.map((each) => (
        <Option key={each} chosen={each === side} onChoose={() => setSide(each)}>
          <Named>{capitalised(each)}</Named>
        </Option>
      ))}
    </fieldset>
  );
  return (
    <Frame title={`${capitalised(placeName(game, place))}: ${amountText(count)}`} kind="sheet">
      {doubt ? (
        <>
          <DoubtNote view={view} doubt={doubt} />
          <Choices doubt={{ ...doubt, places: [place] }} confirmation={`${capitalised(amountText(count))} is right`} />
          {sides}
        </>
      ) : entry.seen ? (
        <div class="note">
          <Crop view={view} region={entry.seen.areas[place]} places={[place]} />
          <div>
            <p>How many checkers are here?</p>
            {sides}
          </div>
        </div>
      ) : (
        sides
      )}
      <fieldset class="grid" aria-label="Checkers">
        {range(CHECKERS_A_SIDE + 1).map((number) => {
          const signedCount = 0 + signOf(side) * number;
          return (
            <Option
              key={number}
              chosen={signedCount === count}
              label={amountText(signedCount)}
              onChoose={() => choose(setCounts({ [place]: signedCount }))}
            >
              {number}
            </Option>
          );
        })}
      </fieldset>
    </Frame>
  );
}
