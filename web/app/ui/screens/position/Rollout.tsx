import { rolloutSettings } from "bgvision-kit";
import { rolloutOf } from "../../model/words";
import { startRolling, stopRolling } from "../../rolling";
import type { View } from "./view";

/** Multiples of 36 give each first roll equally often. */
const LENGTHS = [324, 1296, 5184];

/** Starts and stops a rollout. Its figures take the place of the search's, in the headline and the list. */
export function Rollout({ view }: { view: View }) {
  const { advice, searched, state } = view;
  const first = searched?.plays[0] ?? searched?.cube;
  if (!advice || !searched || !first || first.exact) return null;
  const rollout = rolloutOf(advice);
  return (
    <section id="rollout" class="card" aria-label="Rollout" data-games={rollout?.games}>
      {state.rolling ? (
        <div class="running">
          <label class="loading">
            Rolled out {rollout?.games ?? 0} of {state.rolling.games} games
            <progress value={rollout?.games ?? 0} max={state.rolling.games} />
          </label>
          <button type="button" onClick={stopRolling}>
            Stop
          </button>
        </div>
      ) : (
        <div class="choices">
          <span>Roll out, in games:</span>
          {LENGTHS.map((games) => (
            <button
              type="button"
              key={games}
              aria-label={`Roll out ${games} games`}
              onClick={() => startRolling(view, searched, games)}
            >
              {games}
            </button>
          ))}
        </div>
      )}
      {rollout && !state.rolling && <p class="footnote">{rolloutSettings(rollout)}. ± is one standard error.</p>}
    </section>
  );
}
