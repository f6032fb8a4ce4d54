import { choose, open } from "../actions";
import type { Doubt } from "../model/doubt";
import { confirmDoubts } from "../model/doubts";
import { placeTopic } from "../model/edits";
import { capitalised, placeName } from "../model/words";
import { takePhoto } from "../parts/FileInputs";
import { Frame } from "../parts/Frame";
import { Icon } from "../parts/Icon";
import { Named } from "../parts/Named";
import type { View } from "../screens/position/view";
import { DoubtNote } from "./DoubtNote";

export function Choices({ doubt, confirmation }: { doubt: Doubt; confirmation: string }) {
  return (
    <div class="choices">
      <button type="button" class="primary" onClick={() => choose(confirmDoubts([doubt]))}>
        <Icon name="check" /> <Named>{confirmation}</Named>
      </button>
      {doubt.choices.map(({ label, edit }) => (
        <button type="button" key={label} onClick={() => choose(edit)}>
          <Named>{label}</Named>
        </button>
      ))}
    </div>
  );
}

/** A doubt about several places, a short side, or the whole photo. */
export function LayoutSheet({ view, doubt }: { view: View; doubt: Doubt | undefined }) {
  if (!doubt)
    return (
      <Frame title="Settled" kind="sheet">
        Nothing is left to check here.
      </Frame>
    );
  return (
    <Frame title={doubt.label} kind="sheet">
      <DoubtNote view={view} doubt={doubt} />
      <Choices doubt={doubt} confirmation="The diagram is right" />
      <div class="choices">
        {doubt.places.map((place) => (
          <button type="button" key={place} onClick={() => open(placeTopic(place))}>
            <Named>{capitalised(placeName(view.game, place))}</Named>
          </button>
        ))}
        <button type="button" onClick={takePhoto}>
          <Icon name="camera" /> Take it again
        </button>
      </div>
    </Frame>
  );
}
