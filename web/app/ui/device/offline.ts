/** The page's side of the service worker: saying when the app works offline, and offering a new version. */
import { announce, awaitedWorker, getState, subscribe, update } from "../store";

let registration: ServiceWorkerRegistration | undefined;

function watch(installing: ServiceWorker | null): void {
  const isUpdate = Boolean(registration?.active);
  installing?.addEventListener("statechange", () => {
    if (isUpdate) {
      if (installing.state === "installed") update({ updateOffered: true });
    } else if (getState().offline === "saving") {
      if (installing.state === "redundant") update({ offline: "failed" });
      if (installing.state !== "activated") return;
      update({ offline: "ready" });
      // The first screen says so in a line of its own.
      const { notice, route } = getState();
      if (!notice && (route.id || route.over)) announce("Ready to use offline.");
    }
  });
}

/** Also the retry. */
export async function saveForOffline(): Promise<void> {
  const workers = navigator.serviceWorker;
  update({ offline: workers.controller ? "ready" : "saving" });
  try {
    registration = (await workers.getRegistration("./")) ?? undefined;
    if (!registration?.active || registration.scope !== new URL("./", location.href).href)
      registration = await workers.register("service-worker.js", { updateViaCache: "none" });
    registration.onupdatefound = () => watch(registration?.installing ?? null);
    watch(registration.installing);
    if (registration.active) update({ offline: "ready", updateOffered: registration.waiting !== null });
    lookForUpdate();
  } catch {
    update({ offline: "failed" });
  }
}

/** With no network there is no update to find. */
const lookForUpdate = () => void (registration?.active && registration.update().catch(() => {}));

/** Another tab may have switched already. */
export function switchToNewVersion(): void {
  const waiting = registration?.waiting;
  if (!waiting) location.reload();
  waiting?.addEventListener("statechange", () => waiting.state === "activated" && location.reload());
  waiting?.postMessage("take over");
}

/** Saving waits for the first download, whose files it then reuses. */
export function startOffline(): void {
  if (!("serviceWorker" in navigator)) return;
  document.addEventListener("visibilitychange", () => document.hidden || lookForUpdate());
  if (navigator.serviceWorker.controller) void saveForOffline();
  subscribe((state) => {
    if (state.offline === "unavailable" && !awaitedWorker(state)) void saveForOffline();
  });
}
