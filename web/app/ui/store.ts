/** The app's whole state is one immutable value. Screens, storage, the address bar and the engine follow it. */
import type { WorkerName } from "../worker/protocol";
import type { Answers } from "./model/answers";
import { type Entry, NEW_TABLE, type Table, type Topic } from "./model/entry";

export type Page = "camera" | "history" | "paste" | "about";
export type Sheet = Topic | "played" | "more";

/** The position shown, or null for the first screen, and what is open over it. */
export interface Route {
  readonly id: string | null;
  readonly over: Page | Sheet | null;
}

export type Loading =
  | { kind: "queued" }
  | { kind: "downloading"; bytes: number; total: number }
  | { kind: "failed"; message: string; cure: "retry" | "reload" }
  | { kind: "ready" };

export interface AppState {
  readonly route: Route;
  /** Newest first. */
  readonly entries: readonly Entry[];
  readonly table: Table;
  readonly answers: Answers;
  /** Whether a photo is being read. */
  readonly reading: boolean;
  readonly notice: { text: string; tone: "error" | "news" } | null;
  readonly loading: Record<WorkerName, Loading>;
  readonly offline: "unavailable" | "saving" | "ready" | "failed";
  readonly updateOffered: boolean;
}

type Listener = (state: AppState) => void;

const listeners: Listener[] = [];
let state: AppState = {
  route: { id: null, over: null },
  entries: [],
  table: NEW_TABLE,
  answers: {},
  reading: false,
  notice: null,
  loading: { engine: { kind: "queued" }, reader: { kind: "queued" } },
  offline: "unavailable",
  updateOffered: false,
};

export const getState = (): AppState => state;
export const subscribe = (listener: Listener): void => void listeners.push(listener);

export function update(change: Partial<AppState>): void {
  state = { ...state, ...change };
  for (const listener of listeners) listener(state);
}

export const shownEntry = ({ entries, route }: AppState): Entry | undefined =>
  entries.find(({ id }) => id === route.id);

/** The first worker that is not ready, if there is one. */
export const awaitedWorker = ({ loading }: AppState): WorkerName | undefined =>
  (["engine", "reader"] as const).find((name) => loading[name].kind !== "ready");

export const announce = (text: string): void => update({ notice: { text, tone: "news" } });
export const complain = (problem: unknown): void =>
  update({ notice: { text: problem instanceof Error ? problem.message : String(problem), tone: "error" } });
