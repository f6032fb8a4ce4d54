/** Keeps the address and the browser's Back button in step with the route. */
import { toXgid } from "bgvision-kit";
import { openId } from "../actions";
import { versionOf } from "../model/entry";
import { type AppState, complain, getState, type Route, shownEntry, subscribe, update } from "../store";

/** While the browser's own step is being followed, or one of ours is under way, the history is left alone. */
let busy: "following" | "going back" | null = null;

export function addressOf(state: AppState): string {
  const entry = shownEntry(state);
  return location.href.split("#")[0] + (entry ? `#${toXgid(versionOf(entry).game)}` : "");
}

/** A sheet or a page adds one step to the history, which closing it takes away again. */
function mirror(): void {
  const [{ route }, address, last] = [getState(), addressOf(getState()), history.state as Route | null];
  const sameRoute = last?.id === route.id && last.over === route.over;
  if (busy || (sameRoute && address === location.href)) return;
  if (last?.over && !route.over && last.id === route.id) {
    busy = "going back";
    history.back();
  } else if (!last || last.over || sameRoute) history.replaceState(route, "", address);
  else history.pushState(route, "", address);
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
    update({ route: last && known ? last : { id: null, over: null } });
    if ((!last || (loading && !known)) && location.hash) openId(location.hash.slice(1));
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
