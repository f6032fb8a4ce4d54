import { Matches } from "../matches";
import { Recorder } from "../record";
import { sideStyle } from "./model/colours";
import { FileInputs } from "./parts/FileInputs";
import { SideColours } from "./parts/Named";
import { Places } from "./parts/Places";
import { Banners } from "./parts/Status";
import { About } from "./screens/About";
import { Camera } from "./screens/Camera";
import { History } from "./screens/History";
import { Paste } from "./screens/Paste";
import { Position } from "./screens/position/Position";
import { Reading } from "./screens/Reading";
import { Welcome } from "./screens/Welcome";
import { type AppState, shownEntry } from "./store";

function Screen({ state }: { state: AppState }) {
  const [{ over }, entry] = [state.route, shownEntry(state)];
  if (over === "camera") return <Camera state={state} />;
  if (over === "record") return <Recorder state={state} />;
  if (state.awaitedPhoto) return <Reading state={state} />;
  if (over === "history") return <History entries={state.entries} />;
  if (over === "paste") return <Paste />;
  if (over === "about") return <About state={state} />;
  if (state.route.matches) return <Matches route={state.route.matches} />;
  if (!entry)
    return (
      <div class="above-places">
        <Welcome state={state} />
        <Places />
      </div>
    );
  return (
    <SideColours.Provider value={entry.colours}>
      <div class="screen" style={sideStyle(entry.colours)}>
        <Position key={entry.id} state={state} entry={entry} />
      </div>
    </SideColours.Provider>
  );
}

export const App = ({ state }: { state: AppState }) => (
  <div class="app" style={sideStyle(null)}>
    <Banners state={state} />
    <div class="screen">
      <Screen state={state} />
    </div>
    <FileInputs />
  </div>
);
