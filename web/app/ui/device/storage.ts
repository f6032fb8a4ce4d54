/** The history and the table, in IndexedDB. Each position has its own key, so that two tabs don't undo each other. */
import { createStore, delMany, get, getMany, keys, set } from "idb-keyval";
import { ENTRY_FORMAT, type Entry, NEW_TABLE, type Table } from "../model/entry";
import { type AppState, complain, subscribe, update } from "../store";

const TABLE_KEY = `table ${ENTRY_FORMAT}`;
const store = createStore("bgvision", "history");
/** Photos that are not in the database, yet or at all. */
const unsaved = new Map<string, ArrayBuffer>();
let warned = false;

async function write(change: () => Promise<unknown>): Promise<void> {
  try {
    await change();
  } catch {
    if (!warned) complain("This browser will not keep the history; free some space, or leave private browsing.");
    warned = true;
  }
}

export function savePhoto(id: string, photo: ArrayBuffer): void {
  unsaved.set(id, photo);
  void write(() => set(`photo ${id}`, photo, store).then(() => unsaved.delete(id)));
}

export const loadPhoto = async (id: string): Promise<ArrayBuffer | undefined> =>
  unsaved.get(id) ?? get(`photo ${id}`, store);

let saved: Pick<AppState, "entries" | "table">;

function save({ entries, table }: AppState): void {
  const before = saved;
  saved = { entries, table };
  if (table !== before.table) void write(() => set(TABLE_KEY, table, store));
  if (entries === before.entries) return;
  const [unchanged, ids] = [new Set(before.entries), new Set(entries.map(({ id }) => id))];
  for (const entry of entries) if (!unchanged.has(entry)) void write(() => set(`entry ${entry.id}`, entry, store));
  const gone = before.entries.filter(({ id }) => !ids.has(id)).flatMap(({ id }) => [`entry ${id}`, `photo ${id}`]);
  if (gone.length) void write(() => delMany(gone, store));
}

async function load(): Promise<typeof saved> {
  const names = (await keys<string>(store)).filter((key) => key.startsWith("entry "));
  const entries = (await getMany<Entry>(names, store)).filter(
    (entry): entry is Entry => entry?.format === ENTRY_FORMAT,
  );
  return { entries: entries.sort((a, b) => b.time - a.time), table: (await get<Table>(TABLE_KEY, store)) ?? NEW_TABLE };
}

/** Without storage the app still works, and says so at the first thing that it cannot keep. */
export async function startStorage(): Promise<void> {
  saved = await load().catch(() => ({ entries: [], table: NEW_TABLE }));
  update(saved);
  subscribe(save);
}
