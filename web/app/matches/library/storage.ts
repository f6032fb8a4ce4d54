/**
 * The library in IndexedDB.
 *
 * | Key | Holds |
 * |---|---|
 * | `match ID`, `matches settings`, `drill ID` | What is the player's. A write that fails is held and tried again. |
 * | `summary ID`, `review ID`, `answers ID` | What can be worked out again, marked with the version that it is of |
 *
 * So no review ever writes over a match, and the larger of its results make room on a full disk.
 */
import { delMany, get, getMany, keys, promisifyRequest, set } from "idb-keyval";
import { store } from "../../ui/device/storage";
import { VIEW_FORMAT } from "../model/view";
import { getLibrary, type Kept, MATCH_FORMAT, type Settings, type Summary, setLibrary } from "./state";

const SETTINGS = "matches settings";
const otherTabs = new BroadcastChannel("bgvision matches");
/** By key: what is the player's and is not stored yet. */
const held = new Map<string, { value: unknown; write: () => Promise<unknown> }>();
let turn: Promise<unknown> = Promise.resolve();

/** Reads and writes keep their order, though a write may take several steps. */
function inTurn<Result>(job: () => Promise<Result>): Promise<Result> {
  const result = turn.then(job);
  turn = result.catch(() => {});
  return result;
}

const keysOf = async (...kinds: string[]): Promise<string[]> =>
  (await keys<string>(store)).filter((key) => kinds.some((kind) => key.startsWith(`${kind} `)));

export const unsaved = (): [string, unknown][] => [...held].map(([key, { value }]) => [key, value]);

/** By id. Without storage there is only what is held. */
export async function readAll<Value>(kind: string): Promise<Record<string, Value>> {
  const names = await keysOf(kind).catch((): string[] => []);
  const values = names.length ? await getMany(names, store) : [];
  const waiting = unsaved().filter(([key]) => key.startsWith(`${kind} `));
  const found = [...names.map((name, k) => [name, values[k]]), ...waiting];
  return Object.fromEntries(
    found.filter(([, value]) => value).map(([key, value]) => [key.slice(kind.length + 1), value]),
  );
}

export const read = <Value>(key: string): Promise<Value | undefined> => get<Value>(key, store).catch(() => undefined);

export const saveHeld = (): Promise<void> =>
  inTurn(async () => {
    if (!held.size) return;
    for (const [key, waiting] of [...held]) {
      const makeRoom = async () => delMany(await keysOf("answers", "review"), store);
      try {
        await waiting.write().catch(() => makeRoom().then(waiting.write));
        if (held.get(key) === waiting) held.delete(key);
      } catch {
        return setLibrary({ unsaved: true });
      }
    }
    setLibrary({ unsaved: false });
    otherTabs.postMessage(null);
  });

export function keep(key: string, value: unknown, write = () => set(key, value, store)): Promise<void> {
  held.set(key, { value, write });
  return saveHeld();
}

/** For what can be worked out again. */
export const cache = (key: string, value: unknown): Promise<void> =>
  inTurn(() => set(key, value, store)).catch(() => {});

export function saveSettings(change: Partial<Settings>): void {
  const settings = { ...getLibrary().settings, ...change, changed: Date.now() };
  setLibrary({ settings });
  void keep(SETTINGS, settings);
}

/** The version of each match that this tab last read or wrote. */
const known = new Map<string, number>();

/** Where another tab has edited the match meanwhile, its version is stored too, as a copy. */
export function saveMatch(match: Kept, onCopy: () => void): Promise<void> {
  const key = `match ${match.id}`;
  return keep(key, match, async () => {
    const copied = await store("readwrite", (table) => replaceMatch(table, match));
    known.set(match.id, match.changed);
    if (copied) onCopy();
  });
}

function replaceMatch(table: IDBObjectStore, match: Kept): Promise<boolean> {
  const request = table.get(`match ${match.id}`);
  let copied = false;
  request.onsuccess = () => {
    const stored: Kept | undefined = request.result;
    if (stored && stored.changed !== known.get(match.id)) {
      const id = `${stored.id}-${stored.changed}`;
      table.put({ ...stored, id }, `match ${id}`);
      copied = true;
    }
    table.put(match, `match ${match.id}`);
  };
  return promisifyRequest(table.transaction).then(() => copied);
}

export function eraseMatch(id: string): Promise<void> {
  held.delete(`match ${id}`);
  setLibrary({ unsaved: getLibrary().unsaved && held.size > 0 });
  const names = ["match", "summary", "review", "answers"].map((kind) => `${kind} ${id}`);
  return inTurn(() => delMany(names, store)).then(() => otherTabs.postMessage(null));
}

/** The engine's answers make an edit's review quick, but they are large. */
export const dropAnswers = (spared: readonly string[]): Promise<void> =>
  inTurn(async () => {
    const names = await keysOf("answers");
    await delMany(
      names.filter((name) => !spared.some((id) => name === `answers ${id}`)),
      store,
    );
  }).catch(() => {});

/** Also after another tab, or a restored backup, has changed what is stored. */
export const loadLibrary = (): Promise<void> =>
  inTurn(async () => {
    const summaries = Object.entries(await readAll<Summary>("summary"));
    const { settings } = await readAll<Settings>("matches");
    const matches = Object.values(await readAll<Kept>("match")).filter(({ format }) => format === MATCH_FORMAT);
    for (const { id, changed } of matches) if (!held.has(`match ${id}`)) known.set(id, changed);
    const before = getLibrary();
    setLibrary({
      loaded: true,
      matches: matches.sort((a, b) => b.added - a.added),
      summaries: { ...before.summaries, ...Object.fromEntries(summaries.filter(([, s]) => s.format === VIEW_FORMAT)) },
      settings: settings ?? before.settings,
    });
  });

export const reloadLibrary = (): void => void (getLibrary().loaded && loadLibrary());

export function startStorage(): void {
  otherTabs.onmessage = reloadLibrary;
  document.addEventListener("visibilitychange", () => void saveHeld());
  addEventListener("beforeunload", (event) => getLibrary().unsaved && event.preventDefault());
}
