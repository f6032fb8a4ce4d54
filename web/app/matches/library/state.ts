/** All that is known of the player's matches, as one immutable value. */
import { useLayoutEffect, useState } from "preact/hooks";
import type { Versions } from "../model/edits";
import type { MatchView, Performance } from "../model/view";

export const MATCH_FORMAT = 1;

/** What the player has given us. Everything else about a match can be made again from it. */
export interface Kept extends Versions {
  readonly format: typeof MATCH_FORMAT;
  readonly id: string;
  readonly added: number;
  /** The time of the last edit, which also names this version. */
  readonly changed: number;
  /** The file's name. */
  readonly source: string;
  /** What reading the file had to say, and why it ended early. */
  readonly notes: readonly string[];
  readonly error: { readonly code: string; readonly message: string } | null;
  /** Of the file's turns, until they are edited. */
  readonly fingerprint: string | null;
}

/** Something that was worked out from one version of a match. */
export interface Derived {
  readonly format: number;
  readonly changed: number;
}

/** Of a final review. */
export interface Summary extends Derived {
  readonly players: readonly Performance[];
  /** How many turns do not fit, or are doubted. */
  readonly toCorrect: number;
  /** What Python makes the player's record and drills from. */
  readonly digest: unknown;
}

export interface Settings {
  readonly changed: number;
  /** The player has stopped the reviews. */
  readonly stopped: boolean;
  /** The spellings of the player's own name. */
  readonly names: readonly string[];
}

export interface Progress {
  readonly id: string;
  readonly stage: "turns" | "errors";
  readonly done: number;
  readonly total: number;
}

export interface Library {
  readonly loaded: boolean;
  /** Newest first. */
  readonly matches: readonly Kept[];
  readonly summaries: Readonly<Record<string, Summary>>;
  readonly settings: Settings;
  /** Of the match that is shown, or was last. It may be a version behind. */
  readonly shown: { readonly id: string; readonly changed: number; readonly view: MatchView } | null;
  /** While the Python worker downloads and starts. */
  readonly python: { readonly bytes: number; readonly total: number } | null;
  /** The file that is being read. */
  readonly opening: string | null;
  /** Each file that gave no new match, and why. */
  readonly skipped: readonly { readonly source: string; readonly message: string }[];
  readonly progress: Progress | null;
  /** Why a match cannot be reviewed, by its id. */
  readonly refusals: Readonly<Record<string, string>>;
  /** What keeps every review from going on. */
  readonly failure: { readonly message: string; readonly cure: "retry" | "reload" } | null;
  /** The browser has refused to store something of the player's, which is now only in memory. */
  readonly unsaved: boolean;
}

const listeners = new Set<() => void>();
let library: Library = {
  loaded: false,
  matches: [],
  summaries: {},
  settings: { changed: 0, stopped: false, names: [] },
  shown: null,
  python: null,
  opening: null,
  skipped: [],
  progress: null,
  refusals: {},
  failure: null,
  unsaved: false,
};

export const getLibrary = (): Library => library;

export function setLibrary(change: Partial<Library>): void {
  library = { ...library, ...change };
  for (const listener of listeners) listener();
}

export function watchLibrary(listener: () => void): () => void {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

export function useLibrary(): Library {
  const [, setSeen] = useState(library);
  useLayoutEffect(() => watchLibrary(() => setSeen(library)), []);
  return library;
}

export const matchOf = (id: string | undefined): Kept | undefined => library.matches.find((match) => match.id === id);

/** Undefined until this version's review is final. */
export function summaryOf({ id, changed }: Kept): Summary | undefined {
  const summary = library.summaries[id];
  return summary?.changed === changed ? summary : undefined;
}

export const viewOf = ({ id, changed }: Kept): MatchView | undefined =>
  library.shown?.id === id && library.shown.changed === changed ? library.shown.view : undefined;
