import { render } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { startMatches } from "../matches";
import { returnToRecording } from "../record";
import { App } from "./App";
import { startAdvising } from "./advising";
import { startWorkers } from "./device/client";
import { startHistory } from "./device/history";
import { startInput } from "./device/input";
import { startNavigation } from "./device/navigation";
import { startOffline } from "./device/offline";
import { notePersistence } from "./device/storage";
import { getState, subscribe } from "./store";

function Root() {
  const [state, setState] = useState(getState);
  useLayoutEffect(() => subscribe(() => setState(getState())), []);
  return <App state={state} />;
}

async function start(): Promise<void> {
  startOffline();
  void startWorkers();
  notePersistence();
  await startHistory();
  startNavigation();
  startAdvising();
  startMatches();
  startInput();
  void returnToRecording();
  document.getElementById("start")?.remove();
  render(<Root />, document.getElementById("app") as HTMLElement);
}

if (!document.documentElement.classList.contains("too-old")) void start();
