import { apply, open } from "../../actions";
import { weigh } from "../../model/answers";
import { confirmAll } from "../../model/doubts";
import { Icon } from "../../parts/Icon";
import { Named, useNaming } from "../../parts/Named";
import type { View } from "./view";

/** The open doubts. One that changes the advice is filled, and one that cannot is faint. */
export function DoubtChips({ view: { doubts, entry, state } }: { view: View }) {
  const named = useNaming();
  if (!doubts.length) return null;
  return (
    <section id="to-check" aria-label="Doubts to check">
      <b>Check:</b>
      {doubts.map((doubt) => {
        const { matters, text } = weigh(state.answers, entry, doubt);
        return (
          <button
            type="button"
            key={doubt.topic}
            class={`chip matters-${matters}`}
            aria-label={named(`Check ${doubt.label}. ${text}`)}
            onClick={() => open(doubt.topic)}
          >
            <Named>{doubt.label + (matters === "yes" ? "!" : "?")}</Named>
          </button>
        );
      })}
      <button type="button" class="chip all-right" onClick={() => apply(confirmAll(doubts))}>
        <Icon name="check" /> All is right
      </button>
    </section>
  );
}
