import { LoadingStatus } from "../parts/Status";
import { type AppState, update } from "../store";

/** Takes the whole screen, so that no earlier advice can pass for this photo's. */
export const Reading = ({ state }: { state: AppState }) => (
  <main class="reading">
    <div id="busy" role="status">
      {state.loading.reader.kind === "ready" ? (
        <p>
          <span class="spinner" /> Reading the photo…
        </p>
      ) : (
        <LoadingStatus state={state} />
      )}
    </div>
    <button type="button" onClick={() => update({ awaitedPhoto: null })}>
      Go back
    </button>
  </main>
);
