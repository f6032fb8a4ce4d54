/** Follow the board in the camera's frames, say what to change, and read it once the view is still. */
import type { Tracked } from "bgvision-kit";
import type { Shot } from "../../worker/protocol";
import { cureFor, hintFor } from "../model/hints";
import { reader } from "./client";

/** A hand that holds a phone still moves the outline less than this between frames, in point widths. */
const STILL = 0.15;
/** How long the view must be still. A flawed one waits longer, so that the player can act on the hint. */
const [STILL_MS, FLAWED_STILL_MS] = [600, 2000];
/** Sure checkers with unsure dice are read this many times before the dice are left to the player. */
const TRIES_FOR_DICE = 3;

export interface View {
  readonly outline: { halves: Tracked["halves"]; size: number[] } | null;
  readonly hint: string;
}

export const SEARCHING: View = { outline: null, hint: "Point the camera at the whole board" };

/** A paused video still shows its last frame, which may be of an earlier position. */
export const isLive = (video: HTMLVideoElement): boolean => video.videoWidth > 0 && !video.paused;

/** Gives the first sure shot, or null once `stop` is aborted. */
export async function watch(
  video: HTMLVideoElement,
  stop: AbortSignal,
  show: (view: View) => void,
): Promise<Shot | null> {
  let last: Tracked | null = null;
  let lastHint: string | undefined;
  let [stillSince, sureLayouts] = [performance.now(), 0];
  while (!stop.aborted) {
    await new Promise((resolve) => requestAnimationFrame(resolve));
    // There is no frame while the camera starts, turns or is suspended.
    const frame = isLive(video) && (await createImageBitmap(video).catch(() => null));
    if (!frame) {
      stillSince = performance.now();
      continue;
    }
    const { tracked, size }: { tracked: Tracked; size: number[] } = await reader.ask("track", { frame, last }, [frame]);
    last = tracked;
    if (!tracked.found) [lastHint, sureLayouts] = [undefined, 0];
    if (!tracked.found || tracked.moved > STILL) stillSince = performance.now();
    const hint = cureFor(tracked.flaws) ?? lastHint ?? "Hold still";
    show(tracked.found ? { outline: { halves: tracked.halves, size }, hint } : SEARCHING);
    if (stop.aborted || performance.now() - stillSince < (tracked.flaws.length ? FLAWED_STILL_MS : STILL_MS)) continue;

    const shot = await createImageBitmap(video)
      .then((whole) => reader.ask("read", whole, [whole]))
      .catch(() => null);
    if (shot?.seen.layoutSure && (shot.seen.rollSure || ++sureLayouts >= TRIES_FOR_DICE))
      return stop.aborted ? null : shot;
    lastHint = shot ? hintFor(shot.seen) : undefined;
    stillSince = performance.now();
  }
  return null;
}
