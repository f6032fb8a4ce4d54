/** Before a recording starts: whether the camera sees the whole board, its checkers and its dice. */
import type { Flaw, Tracked } from "bgvision-kit";
import { reader } from "../../ui/device/client";
import { isLive } from "../../ui/device/viewfinder";
import { cureFor } from "../../ui/model/hints";
import { rollText } from "../../ui/model/words";
import type { Seen } from "../../worker/protocol";
import { getRecorder, setRecorder } from "./state";

const [TRACK_MS, READ_MS, SETTLED_READ_MS] = [250, 1500, 5000];
/** In point widths. Beyond it the phone is being moved, and what was read no longer holds. */
const MOVED = 0.3;
const FRAMING: readonly Flaw[] = ["second_board", "cropped", "small", "steep", "dark", "loose_outline"];

export interface Finding {
  /** Undefined while it is not known. */
  readonly good?: boolean;
  readonly text: string;
}
export type Check = Record<"board" | "checkers" | "dice", Finding>;

const UNREAD = { checkers: { text: "Checkers" }, dice: { text: "Dice" } };
export const UNCHECKED: Check = { board: { text: "Prop the phone where it sees the whole board" }, ...UNREAD };

function boardIn({ flaws }: Tracked): Finding {
  const cure = cureFor(flaws.filter((flaw) => FRAMING.includes(flaw)))?.replace(/^Hold/, "Prop");
  return cure ? { good: false, text: cure } : { good: true, text: "It sees the whole board" };
}

function checkersIn({ layoutSure, hidden, flaws }: Seen): Finding {
  if (layoutSure) return { good: true, text: "It can count the checkers" };
  if (hidden.length && !flaws.includes("cropped")) return { good: false, text: "Take hands and cups off the board" };
  const cure = cureFor(flaws.filter((flaw) => !FRAMING.includes(flaw)))?.replace(/^Hold/, "Keep");
  return { good: false, text: cure ?? "Some checkers are unclear; prop the phone higher" };
}

function diceIn({ roll, rollSure, dice }: Seen): Finding {
  if (roll && rollSure) return { good: true, text: `It reads the dice: ${rollText(roll)}` };
  if (!dice.length) return { text: "Roll two dice on the board, to try them" };
  return { good: false, text: "The dice are unclear; prop the phone closer or higher" };
}

export async function keepChecking(video: HTMLVideoElement, stop: AbortSignal, show: (check: Check) => void) {
  const grab = () => (isLive(video) ? createImageBitmap(video).catch(() => null) : null);
  let [last, read, due]: [Tracked | null, Omit<Check, "board">, number] = [null, UNREAD, 0];
  // Until the film worker has started nothing can be recorded, so the check leaves it most of the time.
  const ready = () => getRecorder().loading === null;
  const pause = () => new Promise((resolve) => setTimeout(resolve, ready() ? TRACK_MS : READ_MS));
  for (; !stop.aborted; await pause()) {
    const frame = await grab();
    if (!frame) continue;
    const { tracked, size }: { tracked: Tracked; size: number[] } = await reader.ask("track", { frame, last }, [frame]);
    if (stop.aborted) return;
    last = tracked;
    if (!tracked.found || tracked.moved > MOVED) [read, due] = [UNREAD, performance.now() + TRACK_MS];
    setRecorder({ outline: tracked.found ? { halves: tracked.halves, size } : null });
    show(tracked.found ? { board: boardIn(tracked), ...read } : UNCHECKED);
    const whole = tracked.found && performance.now() > due && ready() && (await grab());
    const shot = whole && (await reader.ask("read", whole, [whole]).catch(() => null));
    if (!shot) continue;
    read = { checkers: checkersIn(shot.seen), dice: diceIn(shot.seen) };
    due = performance.now() + (read.checkers.good && read.dice.good ? SETTLED_READ_MS : READ_MS);
  }
}
