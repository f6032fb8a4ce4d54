/** The page's side of the service worker: saying when the app works offline, and offering a new version. */
import { awaitedWorker, getState, subscribe, update } from "../store";

let registration: ServiceWorkerRegistration | undefined;

function watch(installing: ServiceWorker | null): void {
  const isUpdate = Boolean(registration?.active);
  installing?.addEventListener("statechange", () => {
    if (isUpdate) {
      if (installing.state === "installed") update({ updateOffered: true });
    } else if (installing.state === "redundant" && !registration?.active) update({ offline: "failed" });
    else if (installing.state === "activated") checkSaved();
  });
}

/** A browser may empty the cache at any time. The service worker fetches what is missing, and says how that goes. */
export function checkSaved(): void {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = ({ data: offline }) => update({ offline });
  registration?.active?.postMessage("check", [port2]);
}

/** Also the retry. */
export async function saveForOffline(): Promise<void> {
  const workers = navigator.serviceWorker;
  update({ offline: "saving" });
  try {
    registration = (await workers.getRegistration("./")) ?? undefined;
    if (!registration?.active || registration.scope !== new URL("./", location.href).href)
      registration = await workers.register("service-worker.js", { updateViaCache: "none" });
    registration.onupdatefound = () => watch(registration?.installing ?? null);
    watch(registration.installing);
    if (registration.active) update({ updateOffered: registration.waiting !== null });
    lookAgain();
  } catch {
    update({ offline: "failed" });
  }
}

function lookAgain(): void {
  checkSaved();
  // With no network there is no update to find.
  if (registration?.active) registration.update().catch(() => {});
}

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
  document.addEventListener("visibilitychange", () => document.hidden || lookAgain());
  addEventListener("online", lookAgain);
  subscribe(({ offline, loading }) => {
    const failed = Object.values(loading).some(({ kind }) => kind === "failed");
    const due = !awaitedWorker(getState()) || (failed && navigator.serviceWorker.controller);
    if (offline === "unavailable" && due) void saveForOffline();
  });
}
