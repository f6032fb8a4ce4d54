import { otherSide } from "bgvision-kit";
import { choose } from "../actions";
import { setPlayed } from "../model/edits";
import type { CubeChoice } from "../model/entry";
import { capitalised } from "../model/words";
import { Frame } from "../parts/Frame";
import { Named } from "../parts/Named";
import { Option } from "../parts/Option";
import type { View } from "../screens/position/view";
import type { Making } from "./making";
import { PlayPicker } from "./PlayPicker";

function CubeChoices({ view }: { view: View }) {
  const { onRoll } = view.game;
  const row = (side: string, choices: CubeChoice[]) => (
    <div class="labelled">
      <Named>{capitalised(side)}</Named>
      <div class="choices">
        {choices.map((choice) => (
          <Option key={choice} chosen={view.played === choice} onChoose={() => choose(setPlayed(choice))}>
            {capitalised(choice)}
          </Option>
        ))}
      </div>
    </div>
  );
  return (
    <>
      {row(onRoll, ["double", "no double"])}
      {row(otherSide(onRoll), view.advice?.cube?.beavers ? ["take", "pass", "beaver"] : ["take", "pass"])}
    </>
  );
}

export const PlayedSheet = ({ view, making }: { view: View; making: Making | null }) => (
  <Frame title="What did you play?" kind="sheet">
    {making ? (
      <PlayPicker
        making={making}
        chosen={Array.isArray(view.played) ? view.played : undefined}
        onPick={({ result }) => choose(setPlayed(result))}
      />
    ) : (
      !view.game.dice && <CubeChoices view={view} />
    )}
  </Frame>
);
