/** What the app is doing, or has to say. */
import { useEffect } from "preact/hooks";
import { startWorkers } from "../device/client";
import { checkSaved, saveForOffline, switchToNewVersion } from "../device/offline";
import { type AppState, awaitedWorker, update } from "../store";
import { Icon } from "./Icon";

const NEWS_MS = 3000;

export function LoadingStatus({ state }: { state: AppState }) {
  const name = awaitedWorker(state);
  const loading = name && state.loading[name];
  if (!loading || loading.kind === "ready" || loading.kind === "queued") return null;
  if (loading.kind === "downloading")
    return (
      <label class="loading">
        {loading.bytes < loading.total ? "Loading" : "Starting"} the {name}…
        <progress value={loading.bytes} max={loading.total} />
      </label>
    );
  return (
    <div class="failure" role="alert">
      <p>{loading.message}</p>
      <button type="button" onClick={loading.cure === "retry" ? startWorkers : switchToNewVersion}>
        {loading.cure === "retry" ? "Try again" : "Reload"}
      </button>
    </div>
  );
}

const OFFLINE_WORDS = {
  unavailable: "Offline use needs an HTTPS address.",
  saving: "Saving for offline use…",
  ready: "Works offline.",
  failed: "It could not be saved for offline use.",
};

export function OfflineStatus({ state }: { state: AppState }) {
  const { offline } = state;
  useEffect(checkSaved, []);
  if (awaitedWorker(state)) return null;
  return (
    <span id="offline" data-state={offline}>
      {OFFLINE_WORDS[offline]}{" "}
      {offline === "failed" && (
        <button type="button" class="link" onClick={saveForOffline}>
          Try again
        </button>
      )}
    </span>
  );
}

const Dismiss = ({ change }: { change: Partial<AppState> }) => (
  <button type="button" class="plain" aria-label="Dismiss" onClick={() => update(change)}>
    <Icon name="close" />
  </button>
);

/** Banners push the screen down, so that they never cover a control. */
export function Banners({ state }: { state: AppState }) {
  const { notice, updateOffered } = state;
  useEffect(() => {
    const timer = notice?.tone === "news" ? setTimeout(() => update({ notice: null }), NEWS_MS) : undefined;
    return () => clearTimeout(timer);
  }, [notice]);
  return (
    <div class="banners">
      <div role="alert">
        {notice?.tone === "error" && (
          <div class="banner error" id="error">
            <p>{notice.text}</p>
            <Dismiss change={{ notice: null }} />
          </div>
        )}
      </div>
      <div role="status">
        {notice?.tone === "news" && <p class="banner news">{notice.text}</p>}
        {updateOffered && (
          <div class="banner">
            <p>There is a new version.</p>
            <button type="button" class="primary" onClick={switchToNewVersion}>
              Update
            </button>
            <Dismiss change={{ updateOffered: false }} />
          </div>
        )}
      </div>
    </div>
  );
}
