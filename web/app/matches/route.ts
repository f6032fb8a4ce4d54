/** Where the player is among their matches. */
import { go } from "../ui/actions";
import { getState } from "../ui/store";
import type { Cursor } from "./model/record";

export interface MatchRoute extends Partial<Cursor> {
  readonly screen: "library" | "progress" | "drills" | "drill" | "errors" | "result" | "turn" | "details" | "doubts";
  /** The match shown; on the screen of errors, their kind. */
  readonly id?: string;
  readonly editing?: boolean;
  /** A new match's names and length are asked for before its turns. */
  readonly naming?: boolean;
  /** The step before in the browser's history is a screen of ours. */
  readonly entered?: boolean;
}

export const matchRoute = (): MatchRoute | undefined => getState().route.matches;

export const show = (matches: MatchRoute): void => go({ id: null, over: null, matches });

/** Goes to a screen that Back returns from. */
export const enter = (route: MatchRoute): void => show({ ...route, entered: true });

/** Stays on the screen. */
export function adjust(change: Partial<MatchRoute>): void {
  const route = matchRoute();
  if (route) show({ ...route, ...change });
}

export function leave(): void {
  if (matchRoute()?.entered) history.back();
  else show({ screen: "library" });
}
