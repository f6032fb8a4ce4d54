/** The one IndexedDB store that holds everything of the player's, and what keeps a browser from clearing it. */
import { createStore } from "idb-keyval";
import { update } from "../store";

export const store = createStore("bgvision", "history");

let asked = false;

/** Called once there is something to lose. Some browsers ask the player, so it asks once a visit. */
export function keepSafe(): void {
  if (!asked) void navigator.storage?.persist?.().then((persisted) => update({ persisted }));
  asked = true;
}

export const notePersistence = (): void =>
  void navigator.storage?.persisted?.().then((persisted) => update({ persisted }));
