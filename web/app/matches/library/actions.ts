/** Adding, editing and deleting matches. */
import { eraseFilm } from "../../record/films/storage";
import { keepSafe } from "../../ui/device/storage";
import { announce, complain } from "../../ui/store";
import { type Edit, edited, travelled, type Versions } from "../model/edits";
import type { Cursor, MatchRecord } from "../model/record";
import { getLibrary, type Kept, MATCH_FORMAT, matchOf, setLibrary } from "./state";
import { eraseMatch, loadLibrary, saveMatch } from "./storage";

export type Origin = Pick<Kept, "source" | "notes" | "error" | "fingerprint">;

function copied(): void {
  announce("Another tab had changed this match too. Its version is kept as a copy.");
  void loadLibrary();
}

/** The library must have loaded. Gives the match's id. */
export function addMatch(record: MatchRecord, origin: Partial<Origin> = {}): string {
  const { matches } = getLibrary();
  const added = Math.max(Date.now(), (matches[0]?.added ?? 0) + 1);
  const id = `${added}-${Math.random().toString(36).slice(2)}`;
  const unedited = { record, undo: [], redo: [], source: "", notes: [], error: null, fingerprint: null, ...origin };
  const match: Kept = { format: MATCH_FORMAT, id, added, changed: added, ...unedited };
  setLibrary({ matches: [match, ...matches] });
  void saveMatch(match, copied);
  keepSafe();
  return id;
}

function revise(id: string, change: (versions: Versions) => Versions): void {
  const [old, { matches, refusals }] = [matchOf(id), getLibrary()];
  if (!old) return;
  const match = { ...old, ...change(old), fingerprint: null, changed: Math.max(Date.now(), old.changed + 1) };
  const { [id]: _, ...others } = refusals;
  setLibrary({ matches: matches.map((each) => (each === old ? match : each)), refusals: others });
  void saveMatch(match, copied);
}

/** `at` is where undoing it leads back to. */
export const editMatch = (id: string, edit: Edit, at: Cursor | null = null): void =>
  revise(id, (versions) => edited(versions, edit, at));

/** Gives the place of the edit that was undone or made again. */
export function travel(id: string, way: "undo" | "redo"): Cursor | null {
  const step = matchOf(id)?.[way].at(-1);
  if (step) revise(id, (versions) => travelled(versions, way));
  return step?.at ?? null;
}

export function deleteMatch(id: string): void {
  const [film, matches] = [matchOf(id)?.record.film, getLibrary().matches.filter((match) => match.id !== id)];
  setLibrary({ matches });
  if (film && !matches.some(({ record }) => record.film?.id === film.id)) void eraseFilm(film.id);
  eraseMatch(id).catch(() => complain("The browser would not delete the match; reload the page and try again."));
}
