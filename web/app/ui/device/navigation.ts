/** Keeps the address and the browser's Back button in step with the route. */
import { go, openPosition } from "../actions";
import { same } from "../model/entry";
import { linkText } from "../model/link";
import { type AppState, complain, FIRST_SCREEN, getState, RECORDER, type Route, shownEntry, subscribe } from "../store";
import { openShared } from "./files";

export const MATCHES: Route = { ...FIRST_SCREEN, matches: { screen: "library" } };

/** Safari stops a page that rewrites its history 100 times in 10 s. */
const LEAST_GAP_MS = 150;

/** While the browser's own step is being followed, or one of ours is under way, the history is left alone. */
let busy: "following" | "going back" | null = null;
let rewrites: number[] = [];
let later: ReturnType<typeof setTimeout> | undefined;

export function addressOf(state: AppState): string {
  const entry = shownEntry(state);
  const place = state.route.matches ? "matches" : state.route.over === "record" ? "record" : entry && linkText(entry);
  return location.href.split("#")[0] + (place ? `#${place}` : "");
}

const placeOf = ({ id, matches }: Route) => [id, matches?.screen, matches?.id];

function rewrite(route: Route, address: string): void {
  clearTimeout(later);
  rewrites = rewrites.filter((time) => Date.now() - time < 20 * LEAST_GAP_MS);
  if (rewrites.length >= 20) later = setTimeout(mirror, LEAST_GAP_MS);
  else {
    rewrites.push(Date.now());
    history.replaceState(route, "", address);
  }
}

/** A sheet or a page adds one step to the history, which closing it takes away again. */
function mirror(): void {
  const [{ route }, address, last] = [getState(), addressOf(getState()), history.state as Route | null];
  if (busy || (same(last, route) && address === location.href)) return;
  const samePlace = last && same(placeOf(last), placeOf(route));
  if (samePlace && last.over && !route.over) {
    busy = "going back";
    history.back();
  } else if (!last || last.over || (samePlace && !route.over)) rewrite(route, address);
  else {
    // Closing a sheet goes back one step, which must be the sheet's own position.
    if (route.over && !samePlace) history.pushState({ ...route, over: null }, "", address);
    history.pushState(route, "", address);
  }
}

/** Closing it goes back one step, which must be ours. */
function openRecorder(): void {
  history.replaceState(FIRST_SCREEN, "", addressOf(getState()));
  history.pushState(RECORDER, "");
  go(RECORDER);
}

function followLink(text: string): void {
  if (text === "matches") go(MATCHES);
  else if (text === "record") openRecorder();
  else if (text === "shared") void openShared().catch(complain);
  else openPosition(text);
}

/**
 * A step that we made names its position. Any other was typed or followed, and is a link.
 * So is a reloaded address whose position the browser did not keep; Back must not revive a deleted one.
 */
function follow(loading = false): void {
  const last = history.state as Route | null;
  busy = "following";
  try {
    const known = last?.id === null || getState().entries.some(({ id }) => id === last?.id);
    go(last && known ? last : FIRST_SCREEN);
    if ((!last || (loading && !known)) && location.hash) followLink(location.hash.slice(1));
  } catch (error) {
    complain(error);
  }
  busy = null;
  history.replaceState(getState().route, "", addressOf(getState()));
}

export function startNavigation(): void {
  follow(true);
  subscribe(mirror);
  addEventListener("popstate", () => {
    if (busy !== "going back") return follow();
    busy = null;
    mirror();
  });
}
