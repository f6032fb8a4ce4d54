import { notation, otherSide } from "bgvision-kit";
import { choose } from "../actions";
import { setPlayed } from "../model/edits";
import { type CubeChoice, same, type Version } from "../model/entry";
import { capitalised } from "../model/words";
import { Frame } from "../parts/Frame";
import { Named } from "../parts/Named";
import { Option } from "../parts/Option";
import type { View } from "../screens/position/view";
import { lastStep, type Making } from "./making";

const IN_POINT_ORDER = new Intl.Collator("en", { numeric: true });

const Played = ({ view, choice, children }: { view: View; choice: Version["played"]; children: string }) => (
  <Option chosen={same(view.played, choice)} onChoose={() => choose(setPlayed(choice))}>
    {children}
  </Option>
);

function CheckerPlays({ view, making }: { view: View; making: Making }) {
  const { draft, offered } = making;
  const plays = making.plays.map((play) => ({ ...play, text: notation(play) }));
  return (
    <>
      <div class="choices making" aria-live="polite">
        {offered.length ? (
          offered.map((next) => (
            <button type="button" class="primary" key={lastStep(next).target} onClick={() => making.advance(next)}>
              {notation({ ...next, steps: [lastStep(next)] })}
            </button>
          ))
        ) : (
          <p>
            {draft.steps.length
              ? `So far: ${notation(draft)}`
              : "Tap a checker and then where it goes, or pick the play."}
          </p>
        )}
        {draft.steps.length > 0 && (
          <button type="button" onClick={making.restart}>
            Start again
          </button>
        )}
      </div>
      <fieldset class="pair" aria-label="Legal plays">
        {plays
          .sort((a, b) => IN_POINT_ORDER.compare(b.text, a.text))
          .map(({ text, result }) => (
            <Played key={text} view={view} choice={result}>
              {text}
            </Played>
          ))}
      </fieldset>
    </>
  );
}

function CubeChoices({ view }: { view: View }) {
  const { onRoll } = view.game;
  const row = (side: string, choices: CubeChoice[]) => (
    <div class="labelled">
      <Named>{capitalised(side)}</Named>
      <div class="pair">
        {choices.map((choice) => (
          <Played key={choice} view={view} choice={choice}>
            {capitalised(choice)}
          </Played>
        ))}
      </div>
    </div>
  );
  return (
    <>
      {row(onRoll, ["double", "no double"])}
      {row(otherSide(onRoll), ["take", "pass"])}
    </>
  );
}

export const PlayedSheet = ({ view, making }: { view: View; making: Making | null }) => (
  <Frame title="What did you play?" kind="sheet">
    {making ? <CheckerPlays view={view} making={making} /> : !view.game.dice && <CubeChoices view={view} />}
  </Frame>
);
