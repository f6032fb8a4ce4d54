/** Making a film into a match takes a while. It shows in the library, and goes on whatever else is looked at. */
import { getLibrary, setLibrary } from "../../matches/library/state";
import { enter, matchRoute, show } from "../../matches/route";
import { announce, complain } from "../../ui/store";
import { setRecorder } from "./state";

/** Until `stop` is aborted. A browser ends a lock whenever the page is hidden, and may refuse one to save power. */
export function keepAwake(stop: AbortSignal): void {
  const ask = async () => {
    const lock = document.hidden ? undefined : await navigator.wakeLock?.request("screen").catch(() => undefined);
    if (stop.aborted) void lock?.release();
    else stop.addEventListener("abort", () => lock?.release());
  };
  document.addEventListener("visibilitychange", ask, { signal: stop });
  void ask();
}

let lastTask = Promise.resolve();

/** One at a time. `make` gives the match's id. */
export function runTask(source: string, make: () => Promise<string | null>): Promise<void> {
  setLibrary({ skipped: [] });
  show({ screen: "library" });
  lastTask = lastTask.then(async () => {
    const awake = new AbortController();
    keepAwake(awake.signal);
    setRecorder({ task: { text: `Opening ${source}…` } });
    try {
      const id = await make();
      if (id && matchRoute()?.screen === "library") enter({ screen: "result", id });
      else if (id) announce("The film's match is among your matches now.");
    } catch (error) {
      setLibrary({ skipped: [...getLibrary().skipped, { source, message: (error as Error).message }] });
      if (matchRoute()?.screen !== "library") complain(error);
    }
    awake.abort();
    setRecorder({ task: null });
  });
  return lastTask;
}
