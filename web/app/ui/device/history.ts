/**
 * The positions and the match in progress, in storage. A change shows at once, and is then made again to what is
 * stored, in one transaction, so that two tabs add to each other's work. Each tells the others what it wrote.
 */
import { delMany, get, getMany, keys, promisifyRequest, set } from "idb-keyval";
import { type Entry, same } from "../model/entry";
import type { MatchInProgress } from "../model/match-in-progress";
import { entryFrom, matchFrom, type StoredEntry } from "../model/migration";
import { complain, getState, update } from "../store";
import { keepSafe, store } from "./storage";

const [ENTRY, PHOTO, IN_PROGRESS, FIRST_TABLE] = ["entry ", "photo ", "in progress 1", "table 1"];

interface Kept {
  entry?: Entry;
  inProgress: MatchInProgress;
}

const otherTabs = new BroadcastChannel("bgvision history");
/** The positions whose last change could not be stored. This tab's copy of them is the true one. */
const unsaved = new Set<string>();
/** Photos that are not in the database, yet or at all. */
const unsavedPhotos = new Map<string, ArrayBuffer>();
let queue: Promise<unknown> = Promise.resolve();
let queued = 0;

const keptHere = (id: string): Kept => {
  const { entries, inProgress } = getState();
  return { entry: entries.find((entry) => entry.id === id), inProgress };
};

/** What has not changed keeps its identity, so that a screen does not start again. */
function show(byId: Map<string, Entry | undefined>, inProgress: MatchInProgress): void {
  const all = new Map(getState().entries.map((entry) => [entry.id, entry]));
  for (const [id, entry] of byId) {
    if (!entry) all.delete(id);
    else if (!same(entry, all.get(id))) all.set(id, entry);
  }
  update({ entries: [...all.values()].sort((a, b) => b.time - a.time), inProgress });
}

const stale = new Set<string>();

/** Storage is shown only when no change of this tab's is still on its way there. */
async function readStale(): Promise<void> {
  const ids = [...stale].filter((id) => !unsaved.has(id));
  const [inProgress, table, ...entries] = await getMany(
    [IN_PROGRESS, FIRST_TABLE, ...ids.map((id) => ENTRY + id)],
    store,
  );
  if (queued > 1) return;
  for (const id of ids) stale.delete(id);
  const byId = new Map(ids.map((id, k) => [id, entryFrom(entries[k])]));
  show(byId, unsaved.size ? getState().inProgress : (inProgress ?? matchFrom(table)));
}

/** Runs after every earlier task, and then shows `ids` as they are stored. */
function inTurn(ids: readonly string[], task?: () => Promise<unknown>): Promise<unknown> {
  queued++;
  queue = queue.then(async () => {
    await task?.();
    for (const id of ids) stale.add(id);
    await readStale().catch(() => {});
    queued--;
  });
  return queue;
}

function write(ids: readonly string[], change: () => Promise<unknown>): void {
  void inTurn(ids, async () => {
    try {
      await change();
      otherTabs.postMessage(ids);
    } catch {
      if (!unsaved.size)
        complain("This browser will not keep the history; free some space, or leave private browsing.");
      for (const id of ids) unsaved.add(id);
    }
  });
}

/** Changes one position, the match in progress, or both. `change` is called twice, on this tab's and on the stored. */
export function keep(id: string, change: (kept: Kept) => Kept): void {
  const here = change(keptHere(id));
  const saveIn = async (records: IDBObjectStore) => {
    const [stored, inProgress, table] = await Promise.all(
      [ENTRY + id, IN_PROGRESS, FIRST_TABLE].map((key) => promisifyRequest(records.get(key))),
    );
    const next = unsaved.has(id)
      ? here
      : change({ entry: entryFrom(stored as StoredEntry), inProgress: inProgress ?? matchFrom(table) });
    if (next.entry) records.put(next.entry, ENTRY + id);
    records.put(unsaved.size ? here.inProgress : next.inProgress, IN_PROGRESS);
    await promisifyRequest(records.transaction);
    if (!unsavedPhotos.has(id)) unsaved.delete(id);
  };
  write([id], () => store("readwrite", saveIn));
  show(new Map([[id, here.entry]]), here.inProgress);
}

export function forgetEntries(ids: readonly string[]): void {
  write(ids, () =>
    delMany(
      [ENTRY, PHOTO].flatMap((kind) => ids.map((id) => kind + id)),
      store,
    ),
  );
  show(new Map(ids.map((id) => [id, undefined])), getState().inProgress);
}

export function savePhoto(id: string, photo: ArrayBuffer): void {
  unsavedPhotos.set(id, photo);
  write([id], () => set(PHOTO + id, photo, store).then(() => unsavedPhotos.delete(id)));
  keepSafe();
}

export const loadPhoto = async (id: string): Promise<ArrayBuffer | undefined> =>
  unsavedPhotos.get(id) ?? get(PHOTO + id, store);

/** Everything that a full disk kept out of storage, by its key there. */
export function unsavedRecords(): [string, unknown][] {
  const entries = getState().entries.filter(({ id }) => unsaved.has(id));
  return [
    ...entries.map((entry): [string, unknown] => [ENTRY + entry.id, entry]),
    ...[...unsavedPhotos].map(([id, photo]): [string, unknown] => [PHOTO + id, photo]),
  ];
}

/** Shows all that is stored, here and in the other tabs. */
export async function reloadHistory(): Promise<void> {
  const names = await keys<string>(store).catch(() => []);
  const ids = names.filter((key) => key.startsWith(ENTRY)).map((key) => key.slice(ENTRY.length));
  await inTurn(ids);
  otherTabs.postMessage(ids);
}

/** Without storage the app still works, and says so at the first thing that it cannot keep. */
export function startHistory(): Promise<void> {
  otherTabs.onmessage = ({ data }: MessageEvent<string[]>) => inTurn(data);
  addEventListener("pageshow", ({ persisted }) => persisted && reloadHistory());
  return reloadHistory();
}
