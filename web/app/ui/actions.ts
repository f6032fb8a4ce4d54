/** What the player can do to the state. */
import { gameOf, parseId, toXgid } from "bgvision-kit";
import type { Shot } from "../worker/protocol";
import { reader } from "./device/client";
import { savePhoto } from "./device/storage";
import type { Edit } from "./model/edits";
import { type Entry, entryFor, entryForShot, tableAfter, versionOf, withVersion } from "./model/entry";
import { complain, getState, type Route, shownEntry, update } from "./store";

export const go = (route: Route): void => update({ route, notice: null });
export const open = (over: Route["over"]): void => go({ ...getState().route, over });
export const close = (): void => open(null);

export function replaceEntry(entry: Entry): void {
  const { entries, table } = getState();
  const old = entries.find(({ id }) => id === entry.id);
  if (!old || old === entry) return;
  update({
    entries: entries.map((each) => (each === old ? entry : each)),
    table: tableAfter(table, versionOf(old), versionOf(entry)),
  });
}

export function apply(edit: Edit): void {
  const entry = shownEntry(getState());
  if (entry) replaceEntry(withVersion(entry, edit(versionOf(entry), entry.seen)));
}

/** Most choices are all that a sheet was opened for. */
export function choose(edit: Edit): void {
  apply(edit);
  close();
}

/** -1 undoes, and 1 redoes. */
export function travel(by: number): void {
  const entry = shownEntry(getState());
  if (entry?.versions[entry.at + by]) replaceEntry({ ...entry, at: entry.at + by });
}

export function forget(ids: readonly string[]): void {
  const { entries, route } = getState();
  update({
    entries: entries.filter(({ id }) => !ids.includes(id)),
    route: route.id && ids.includes(route.id) ? { id: null, over: null } : route,
  });
}

function show(entry: Entry): void {
  const others = getState().entries.filter(({ id }) => id !== entry.id);
  update({ entries: [entry, ...others], route: { id: entry.id, over: null }, notice: null });
}

/** Throws when the text is no ID. The same ID opened twice is one position in the history. */
export function openId(text: string): void {
  const game = gameOf(parseId(text));
  const known = getState().entries.find((entry) => !entry.seen && toXgid(versionOf(entry).game) === toXgid(game));
  show(known ? { ...known, time: Date.now() } : entryFor(game));
}

export function openShot(shot: Shot): void {
  const entry = entryForShot(shot, getState().table);
  savePhoto(entry.id, shot.photo);
  show(entry);
}

let photosInHand = 0;

/** A photo that fails leaves the position that was shown. */
export async function openPhoto(source: Blob | Promise<Blob | ImageBitmap>): Promise<void> {
  photosInHand++;
  update({ reading: true, notice: null });
  try {
    openShot(await reader.ask("read", await source));
  } catch (error) {
    complain(error);
  } finally {
    update({ reading: --photosInHand > 0 });
  }
}
