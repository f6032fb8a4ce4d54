import { type Move, notation, type Position } from "bgvision-kit";
import { lastStep } from "../model/draft";
import { same } from "../model/entry";
import { Option } from "../parts/Option";
import type { Making } from "./making";

const IN_POINT_ORDER = new Intl.Collator("en", { numeric: true });

interface Props {
  making: Making;
  onPick: (move: Move) => void;
  chosen?: Position;
}

/** The steps of the checker in hand, and the whole plays that are still possible. */
export function PlayPicker({ making, onPick, chosen }: Props) {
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
          .map(({ text, ...play }) => (
            <Option key={text} chosen={same(chosen, play.result)} onChoose={() => onPick(play)}>
              {text}
            </Option>
          ))}
      </fieldset>
    </>
  );
}
