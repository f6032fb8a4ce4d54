/** Whatever is handed to the app, by the picker, a drop, the clipboard or another app's share button. */
import { openMatchFiles, reloadMatches } from "../../matches";
import { isSavedFilm, isVideo, openSavedFilm, openVideos } from "../../record";
import { openPasted, openPhoto, openPosition } from "../actions";
import { announce, complain } from "../store";
import { isBackup, restore } from "./backup";
import { reloadHistory } from "./history";

/** The service worker leaves what was shared in this cache. */
const SHARED = "bgvision shared";

async function restoreFrom(file: File): Promise<void> {
  await restore(file);
  await reloadHistory();
  reloadMatches();
  announce("The backup is restored.");
}

const isPicture = ({ type, name }: File) => type.startsWith("image/") || /\.(hei[cf]|avif|webp|jpe?g|png)$/i.test(name);

/** Match files have too many names and types to list, so they are whatever is nothing else. */
export async function openFiles(files: File[]): Promise<void> {
  const others = [];
  for (const file of files) {
    if (await isBackup(file).catch(() => false)) await restoreFrom(file).catch(complain);
    else if (await isSavedFilm(file).catch(() => false)) openSavedFilm(file);
    else if (isPicture(file)) void openPhoto(file);
    else if (!isVideo(file)) others.push(file);
  }
  openMatchFiles(others);
  openVideos(files.filter(isVideo));
}

const isMatchText = (text: string) =>
  (/^\s*\d+ point match\s*$/im.test(text) && /^\s*Game \d+/im.test(text)) || /^\s*\(;.*GM\[6\]/s.test(text);

/** Throws when the text is neither a match nor an ID. */
export function openText(text: string, openId: (text: string) => void = openPasted): void {
  if (isMatchText(text)) openMatchFiles([new File([text], "Pasted match")]);
  else openId(text);
}

export function openFilesOrText(files: File[], text: string): void {
  try {
    if (files.length) void openFiles(files);
    else openText(text);
  } catch (error) {
    complain(error);
  }
}

export const canReadClipboard = Boolean(navigator.clipboard?.read);

/** For a phone, which has no keys to paste with. */
export async function openClipboard(): Promise<void> {
  try {
    const [item] = await navigator.clipboard.read();
    const type = item?.types.find((each) => each.startsWith("image/"));
    if (type) void openPhoto(item.getType(type));
    else openFilesOrText([], item?.types.includes("text/plain") ? await (await item.getType("text/plain")).text() : "");
  } catch {
    complain("The browser would not hand over the clipboard; allow it, or paste into the box.");
  }
}

/** Any site can post a form here, so what is shared may add to what is stored, but never replace it. */
export async function openShared(): Promise<void> {
  const form = await (await caches.match("shared", { cacheName: SHARED }))?.formData();
  await caches.delete(SHARED);
  if (!form) return;
  const files = form.getAll("files").filter((file): file is File => file instanceof File && file.size > 0);
  if ((await Promise.all(files.map(isBackup))).includes(true))
    throw new Error("A backup is not restored by sharing it; save it, and choose it under About and backup.");
  if (files.length) await openFiles(files);
  else openText(["text", "url"].map((field) => form.get(field) ?? "").join("\n"), openPosition);
}
