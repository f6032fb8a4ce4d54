/** What the player can do to the state. */
import type { Shot } from "../worker/protocol";
import { reader, startWorkers } from "./device/client";
import { forgetEntries, keep, savePhoto } from "./device/history";
import { type Edit, setPlayed } from "./model/edits";
import { type Entry, entryFor, OPENING, type Version, versionOf, withVersion } from "./model/entry";
import { linkText, readLink } from "./model/link";
import { entryForShot, matchAt, NO_MATCH } from "./model/match-in-progress";
import { complain, FIRST_SCREEN, getState, type Route, update } from "./store";

/** Going anywhere ends the wait for a photo, which then only joins the history. */
export const go = (route: Route): void => update({ route, notice: null, awaitedPhoto: null });
export const open = (over: Route["over"]): void => go({ ...getState().route, over });
export const close = (): void => open(null);

/** Changes the position shown, and with it the match in progress, if that follows this position. */
function revise(change: (entry: Entry) => Entry): void {
  const [{ id }, changed] = [getState().route, Date.now()];
  if (!id) return;
  keep(id, (kept) => {
    const entry = kept.entry && { ...change(kept.entry), changed };
    return { entry, inProgress: entry && kept.inProgress.follows === id ? matchAt(entry) : kept.inProgress };
  });
}

export const apply = (edit: Edit): void => revise((entry) => withVersion(entry, edit(versionOf(entry), entry.seen)));

/** Most choices are all that a sheet was opened for. */
export function choose(edit: Edit): void {
  apply(edit);
  close();
}

/** -1 undoes, and 1 redoes. */
export const travel = (by: number): void =>
  revise((entry) => (entry.versions[entry.at + by] ? { ...entry, at: entry.at + by } : entry));

/** The match in progress takes this position's score and cube, and follows it from now on. */
export function playOnFrom(id: string): void {
  const changed = Date.now();
  keep(id, ({ entry, inProgress }) => ({ entry, inProgress: entry ? { ...matchAt(entry), changed } : inProgress }));
}

export const endMatch = (): void => keep("", () => ({ inProgress: { ...NO_MATCH, changed: Date.now() } }));

export function forget(ids: readonly string[]): void {
  const { id } = getState().route;
  if (id && ids.includes(id)) go(FIRST_SCREEN);
  forgetEntries(ids);
}

function add(entry: Entry): string {
  keep(entry.id, (kept) => ({ ...kept, entry: { ...(kept.entry ?? entry), time: Date.now() } }));
  return entry.id;
}

/** Throws when the text holds no ID. The same ID opened twice is one position in the history. */
function addId(text: string): string {
  const { game, colours } = readLink(text);
  const fresh = entryFor(game, colours);
  return add(getState().entries.find((entry) => !entry.seen && linkText(entry) === linkText(fresh)) ?? fresh);
}

/** Opens a link or another part of the app's position, and leaves the match in progress alone. */
export function openPosition(text: string, played?: Version["played"]): void {
  go({ id: addId(text), over: null, fromMatch: Boolean(getState().route.matches) });
  if (played) apply(setPlayed(played));
}

/** A pasted ID stands for the board on the table, as a photo does. */
export function openPasted(text: string): void {
  const id = addId(text);
  playOnFrom(id);
  go({ id, over: null });
}

export const setUpByHand = (): void => go({ id: add(entryFor({ ...OPENING, dice: null })), over: "setup" });

function addShot(shot: Shot): string {
  const id = add(entryForShot(shot, getState().inProgress));
  savePhoto(id, shot.photo);
  playOnFrom(id);
  return id;
}

export const openShot = (shot: Shot): void => go({ id: addShot(shot), over: null });

let photosOpened = 0;

/** Only the latest photo is answered. If it is refused, no earlier position stays on screen to pass for it. */
export async function openPhoto(source: Blob | Promise<Blob | ImageBitmap>): Promise<void> {
  const number = ++photosOpened;
  const isAwaited = () => getState().awaitedPhoto === number;
  update({ awaitedPhoto: number, notice: null });
  if (Object.values(getState().loading).some(({ kind }) => kind === "failed")) void startWorkers();
  try {
    const id = addShot(await reader.ask("read", await source));
    if (isAwaited()) go({ id, over: null });
  } catch (error) {
    if (isAwaited()) go({ id: null, over: getState().route.over === "camera" ? "camera" : null });
    complain(error);
  }
}
