import { CENTRED, layoutOf, MONEY, START } from "bgvision-kit";
import { open, openPhoto } from "../actions";
import { Diagram } from "../board/Diagram";
import { download } from "../device/download";
import type { FullGame } from "../model/entry";
import { Icon } from "../parts/Icon";
import { choosePhoto, takePhoto } from "../parts/PhotoInputs";
import { LoadingStatus, OfflineStatus } from "../parts/Status";
import type { AppState } from "../store";

export const OPENING: FullGame = {
  layout: layoutOf(START, "bottom-right", "light"),
  lightHome: "bottom-right",
  onRoll: "light",
  dice: [3, 1],
  offer: null,
  cube: CENTRED,
  stakes: MONEY,
};
const FIVE_POINT = { best: true, steps: [8, 6].map((source) => ({ source, target: 5, hit: false })) };

export function Welcome({ state }: { state: AppState }) {
  return (
    <main class="welcome">
      <div class="board">
        <Diagram game={OPENING} play={FIVE_POINT} />
      </div>
      <div class="pitch">
        <h1>bgvision</h1>
        <p>Point your phone at a backgammon board, and see the best play or cube action.</p>
        <button type="button" class="primary" onClick={takePhoto}>
          <Icon name="camera" /> Photograph a board
        </button>
        <div class="pair">
          <button type="button" onClick={choosePhoto}>
            Choose a photo
          </button>
          <button type="button" onClick={() => openPhoto(download("sample.jpg"))}>
            Try a sample
          </button>
          <button type="button" onClick={() => open("paste")}>
            Paste an ID
          </button>
          <button type="button" onClick={() => open("history")}>
            History{state.entries.length > 0 && ` (${state.entries.length})`}
          </button>
        </div>
        <div class="readiness">
          <LoadingStatus state={state} />
          <OfflineStatus state={state} />
        </div>
        <p class="footnote">
          Photos never leave this device.{" "}
          <button type="button" class="link" onClick={() => open("about")}>
            About
          </button>
        </p>
      </div>
    </main>
  );
}
