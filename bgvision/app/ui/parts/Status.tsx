/** What the app is doing, or has to say. */
import { useEffect } from "preact/hooks";
import { startWorker } from "../device/client";
import { saveForOffline, switchToNewVersion } from "../device/offline";
import { type AppState, type Loading, update } from "../store";
import { Icon } from "./Icon";

const NEWS_MS = 3000;

export function LoadingStatus({ loading }: { loading: Loading }) {
  if (loading.kind === "ready") return null;
  if (loading.kind === "downloading")
    return (
      <label class="loading">
        {loading.bytes < loading.total ? "Loading the reader and the engine…" : "Starting…"}
        <progress value={loading.bytes} max={loading.total} />
      </label>
    );
  return (
    <div class="failure" role="alert">
      <p>{loading.message}</p>
      <button type="button" onClick={loading.cure === "retry" ? startWorker : switchToNewVersion}>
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

export function OfflineStatus({ state: { offline, loading } }: { state: AppState }) {
  if (loading.kind !== "ready") return null;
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

export function Toasts({ state: { notice, reading, updateOffered, loading } }: { state: AppState }) {
  useEffect(() => {
    const timer = notice?.tone === "news" ? setTimeout(() => update({ notice: null }), NEWS_MS) : undefined;
    return () => clearTimeout(timer);
  }, [notice]);
  return (
    <div class="toasts">
      <div role="alert">
        {notice?.tone === "error" && (
          <div class="toast error" id="error">
            <p>{notice.text}</p>
            <Dismiss change={{ notice: null }} />
          </div>
        )}
      </div>
      <div role="status">
        {notice?.tone === "news" && <p class="toast news">{notice.text}</p>}
        {reading && (
          <div class="toast busy" id="busy">
            {loading.kind === "ready" ? (
              <>
                <span class="spinner" /> Reading the photo…
              </>
            ) : (
              <LoadingStatus loading={loading} />
            )}
          </div>
        )}
        {updateOffered && (
          <div class="toast">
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
