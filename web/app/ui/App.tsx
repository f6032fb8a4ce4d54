import { sideStyle } from "./model/colours";
import { PhotoInputs } from "./parts/PhotoInputs";
import { Toasts } from "./parts/Status";
import { About } from "./screens/About";
import { Camera } from "./screens/Camera";
import { History } from "./screens/History";
import { Paste } from "./screens/Paste";
import { Position } from "./screens/Position";
import { Welcome } from "./screens/Welcome";
import { type AppState, shownEntry } from "./store";

function Screen({ state }: { state: AppState }) {
  const [{ over }, entry] = [state.route, shownEntry(state)];
  if (over === "camera") return <Camera state={state} />;
  if (over === "history") return <History entries={state.entries} />;
  if (over === "paste") return <Paste />;
  if (over === "about") return <About state={state} />;
  return entry ? <Position key={entry.id} state={state} entry={entry} /> : <Welcome state={state} />;
}

export const App = ({ state }: { state: AppState }) => (
  <div class="app" style={sideStyle(shownEntry(state)?.seen?.colours)}>
    <Screen state={state} />
    <Toasts state={state} />
    <PhotoInputs />
  </div>
);
