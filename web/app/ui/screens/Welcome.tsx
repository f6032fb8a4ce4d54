import { endMatch, open, openPhoto, setUpByHand } from "../actions";
import { Diagram } from "../board/Diagram";
import { download } from "../device/download";
import { sideStyle } from "../model/colours";
import { OPENING } from "../model/entry";
import { stakesText } from "../model/words";
import { chooseFiles, choosePhoto, takePhoto } from "../parts/FileInputs";
import { Icon } from "../parts/Icon";
import { InstallHint } from "../parts/InstallHint";
import { Named, SideColours } from "../parts/Named";
import { LoadingStatus, OfflineStatus } from "../parts/Status";
import { type AppState, awaitedWorker } from "../store";

const FIVE_POINT = { best: true, steps: [8, 6].map((source) => ({ source, target: 5, hit: false })) };

/** The score that the next photo will be judged at. */
function InProgress({ state: { inProgress } }: { state: AppState }) {
  if (!inProgress.stakes.matchLength) return null;
  return (
    <div id="in-progress" style={sideStyle(inProgress.colours)}>
      <SideColours.Provider value={inProgress.colours}>
        <Named>{stakesText(inProgress.stakes)}</Named>
      </SideColours.Provider>
      <button type="button" onClick={endMatch}>
        End it
      </button>
    </div>
  );
}

export function Welcome({ state }: { state: AppState }) {
  const way = (label: string, onClick: () => void) => (
    <button type="button" onClick={onClick}>
      {label}
    </button>
  );
  return (
    <main class="welcome">
      <div class="board">
        <Diagram game={OPENING} play={FIVE_POINT} />
      </div>
      <div class="pitch">
        <header>
          <h1>bgvision</h1>
          <button type="button" class="link" onClick={() => open("about")}>
            About and backup
          </button>
        </header>
        <InstallHint />
        <InProgress state={state} />
        <button type="button" class="primary" onClick={takePhoto}>
          <Icon name="camera" /> Photograph a board
        </button>
        <div class="thirds">
          {way("Choose a photo", choosePhoto)}
          {way("Open a file", chooseFiles)}
          {way("Paste", () => open("paste"))}
          {way("Set up by hand", setUpByHand)}
          {way("Try a sample", () => openPhoto(download("sample.jpg")))}
          {way(state.entries.length ? `History (${state.entries.length})` : "History", () => open("history"))}
        </div>
        <div class="readiness footnote">
          <LoadingStatus state={state} />
          {!awaitedWorker(state) && "The best play or cube action, worked out on this device. "}
          <OfflineStatus state={state} />
        </div>
      </div>
    </main>
  );
}
