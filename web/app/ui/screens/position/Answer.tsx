import { Diagram } from "../../board/Diagram";
import { PhotoView } from "../../board/Photo";
import { adviceText, capitalised, percent, question, rolloutOf, tooCloseText } from "../../model/words";
import { Icon } from "../../parts/Icon";
import { Named } from "../../parts/Named";
import { LoadingStatus } from "../../parts/Status";

import type { View } from "./view";

function Headline({ view: { game, advice, final, refusal, state } }: { view: View }) {
  if (refusal)
    return (
      <p class="refusal">
        <Named>{refusal}</Named>
      </p>
    );
  if (state.loading.engine.kind !== "ready") return <LoadingStatus state={state} />;
  const [rollout, close] = advice ? [rolloutOf(advice), tooCloseText(advice)] : [];
  const text = (!state.rolling && close) || (advice ? adviceText(game, advice) : "…");
  const stage = final ? "Final" : advice ? "Quick answer; searching deeper" : "Searching";
  const chances = (advice?.plays[0] ?? advice?.cube)?.chances;
  return (
    <>
      <p class="to-decide">
        <Named>{question(game)}</Named>
      </p>
      <p class={text.length > 16 ? "headline long" : "headline"}>{advice?.plays.length ? text : capitalised(text)}</p>
      <p class="progress">
        {final && !state.rolling ? <Icon name="check" /> : <span class="spinner" />}
        {rollout ? `${close ? "Too close to call after" : "Rolled out,"} ${rollout.games} games` : stage}
        {final && !rollout && chances && ` · wins ${percent(chances[0], 0)} · gammon ${percent(chances[1], 0)}`}
      </p>
    </>
  );
}

interface Props {
  view: View;
  showsPhoto: boolean;
  onSwitch: () => void;
}

/** `data-advice` is for programs: it appears once the advice is final, and is empty when there is nothing to decide. */
export function Answer({ view, showsPhoto, onSwitch }: Props) {
  const { advice, entry, game, photo } = view;
  const final = view.final && !view.state.rolling;
  return (
    <div class="card answer-row">
      <section
        id="answer"
        tabIndex={-1}
        aria-label="Advice"
        aria-live="polite"
        aria-atomic="true"
        aria-busy={!final && !view.refusal}
        data-advice={final ? (advice?.plays[0]?.notation ?? advice?.cube?.verdict ?? "") : undefined}
      >
        <Headline view={view} />
      </section>
      {entry.seen && (
        <button
          type="button"
          class="switch"
          aria-label={showsPhoto ? "Show the diagram" : "Show the photo"}
          onClick={onSwitch}
        >
          {showsPhoto ? (
            <Diagram game={game} />
          ) : (
            <PhotoView seen={entry.seen} url={photo} region={entry.seen.areas.flat()} marks={{}} label="The photo" />
          )}
          <small>{showsPhoto ? "Diagram" : "Photo"}</small>
        </button>
      )}
    </div>
  );
}
