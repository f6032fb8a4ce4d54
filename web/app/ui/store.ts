/** The app's whole state is one immutable value. Screens, storage, the address bar and the engine follow it. */
import type { MatchRoute } from "../matches";
import type { WorkerName } from "../worker/protocol";
import type { Answers } from "./model/answers";
import type { Entry, Topic } from "./model/entry";
import { type MatchInProgress, NO_MATCH } from "./model/match-in-progress";

export type Page = "camera" | "record" | "history" | "paste" | "about";
export type Sheet = Topic | "played" | "more" | "setup";

/** The position shown, or null for the first screen, and what is open over it. */
export interface Route {
  readonly id: string | null;
  readonly over: Page | Sheet | null;
  /** The position was opened from a match, which is one step back. */
  readonly fromMatch?: boolean;
  /** Present in the Matches place. Back steps over changes of any field but `screen` and `id`. */
  readonly matches?: MatchRoute;
}

export const FIRST_SCREEN: Route = { id: null, over: null };

export const RECORDER: Route = { id: null, over: "record" };

export type Loading =
  | { kind: "queued" }
  | { kind: "downloading"; bytes: number; total: number }
  | { kind: "failed"; message: string; cure: "retry" | "reload" }
  | { kind: "ready" };

export interface AppState {
  readonly route: Route;
  /** Newest first. */
  readonly entries: readonly Entry[];
  readonly inProgress: MatchInProgress;
  readonly answers: Answers;
  /** The rollout under way, by the key of its answer. */
  readonly rolling: { key: string; games: number } | null;
  /** The number of the photo that the screen is waiting for, if any. */
  readonly awaitedPhoto: number | null;
  readonly notice: { text: string; tone: "error" | "news" } | null;
  readonly loading: Record<WorkerName, Loading>;
  readonly offline: "unavailable" | "saving" | "ready" | "failed";
  /** Whether the browser has promised not to clear the storage by itself. */
  readonly persisted: boolean;
  readonly updateOffered: boolean;
}

type Listener = (state: AppState) => void;

const listeners: Listener[] = [];
let state: AppState = {
  route: FIRST_SCREEN,
  entries: [],
  inProgress: NO_MATCH,
  answers: {},
  rolling: null,
  awaitedPhoto: null,
  notice: null,
  loading: { engine: { kind: "queued" }, reader: { kind: "queued" } },
  offline: "unavailable",
  persisted: false,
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
