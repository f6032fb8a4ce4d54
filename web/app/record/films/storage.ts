/**
 * What was seen of each film, in an IndexedDB database of its own, which a backup leaves out for its size.
 *
 * | Key | Holds |
 * |---|---|
 * | `["film", id]` | A `Film` |
 * | `["waiting", id, n]` | A `Still` that is yet to be read |
 * | `["moment", id, n]`, `["still", id, n]` | What the reader saw in it, and a small JPEG |
 * | `["checkpoint", id]` | The decoder's state with its code's hash, which spares decoding the moments again |
 */
import { createStore, get, promisifyRequest } from "idb-keyval";
import type { MatchRecord } from "../../matches/model/record";
import type { Facts } from "../worker/protocol";
import { setRecorder } from "./state";

export const FILM_FORMAT = 1;

export interface Film extends Facts {
  readonly format: typeof FILM_FORMAT;
  readonly id: string;
  /** Its names, rules and first score. */
  readonly match: MatchRecord;
  /** Until it has become a match: from a camera, or from files. */
  readonly live?: Live;
  readonly files?: { readonly signature: string; readonly ends: readonly number[] };
}

export interface Live {
  /** When it started, and when it was last known to be filming: null if the player left it. */
  readonly began: number;
  readonly alive: number | null;
  readonly turns: number;
  readonly coach: boolean;
}

const KINDS = ["film", "waiting", "moment", "still", "checkpoint"] as const;
type Kind = (typeof KINDS)[number];
type Key = [kind: Kind, id: string, number?: number];
/** Undefined deletes. */
export type Entry = [Key, unknown];

const store = createStore("bgvision films", "films");
/** What the browser has not stored yet. Each write tries all of it again, so that no moment is ever missing. */
const held = new Map<string, Entry>();
const keyOf = (key: Key) => key as IDBValidKey;
const rangeOf = (kind: Kind, id?: string) => {
  const start = id ? [kind, id] : [kind];
  return IDBKeyRange.bound(start, [...start, []]);
};

export async function write(...entries: Entry[]): Promise<void> {
  for (const entry of entries) held.set(String(entry[0]), entry);
  const batch = [...held];
  const stored = await store("readwrite", (table) => {
    for (const [, [key, value]] of batch) value === undefined ? table.delete(keyOf(key)) : table.put(value, keyOf(key));
    return promisifyRequest(table.transaction).then(() => true);
  }).catch(() => false);
  for (const [name, entry] of stored ? batch : []) if (held.get(name) === entry) held.delete(name);
  setRecorder({ unsaved: !stored });
}

export async function read<Value>(...key: Key): Promise<Value | undefined> {
  const waiting = held.get(String(key));
  return waiting ? (waiting[1] as Value) : get<Value>(keyOf(key), store).catch(() => undefined);
}

const heldOf = (kind: Kind, id?: string) =>
  [...held.values()].filter(([key]) => key[0] === kind && (!id || key[1] === id));

/** The numbers that a film has of one kind, in order. */
export async function numbersOf(kind: Kind, id: string): Promise<number[]> {
  const keys = await store("readonly", (table) => promisifyRequest(table.getAllKeys(rangeOf(kind, id)))).catch(
    () => [],
  );
  const numbers = new Set(keys.map((key) => (key as number[])[2]));
  for (const [[, , number = 0], value] of heldOf(kind, id)) numbers[value === undefined ? "delete" : "add"](number);
  return [...numbers].sort((a, b) => a - b);
}

export const momentsOf = async (id: string): Promise<Uint8Array[]> =>
  Promise.all((await numbersOf("moment", id)).map((n) => read<Uint8Array>("moment", id, n) as Promise<Uint8Array>));

/** Those that have not become matches yet. */
export async function unfinishedFilms(): Promise<Film[]> {
  const stored = await store("readonly", (table) => promisifyRequest(table.getAll(rangeOf("film")))).catch(() => []);
  const films = new Map<string, Film | undefined>(stored.map((film: Film) => [film.id, film]));
  for (const [[, id], film] of heldOf("film")) films.set(id, film as Film | undefined);
  return [...films.values()].filter(
    (film): film is Film => film?.format === FILM_FORMAT && !!(film.live ?? film.files),
  );
}

export const newFilm = (match: MatchRecord, rest: Partial<Film>): Film => ({
  format: FILM_FORMAT,
  id: `${Date.now()}-${Math.random().toString(36).slice(2)}`,
  match,
  ...rest,
});

export const saveFilm = (film: Film): Promise<void> => write([["film", film.id], film]);

export function eraseFilm(id: string): Promise<unknown> {
  for (const [name, [key]] of held) if (key[1] === id) held.delete(name);
  return store("readwrite", (table) => {
    for (const kind of KINDS) table.delete(rangeOf(kind, id));
    return promisifyRequest(table.transaction);
  }).catch(() => {});
}
