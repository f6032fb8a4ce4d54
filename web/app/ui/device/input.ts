/** Input that belongs to no one screen: stray repeats, shortcuts, pasting and dropping. */
import { close, travel } from "../actions";
import { getState } from "../store";
import { openFilesOrText } from "./files";

const [DOUBLE_TAP_MS, DOUBLE_TAP_PX] = [400, 24];

/** The first tap often changes what is under the finger. The second half of a double tap must not press that. */
function ignoreDoubleTaps(): void {
  let last: { time: number; x: number; y: number; control: Element | null } | undefined;
  const onClick = (event: MouseEvent) => {
    // Keys, screen readers and labels click with no pointer.
    if (!event.detail || event.target instanceof HTMLInputElement) return;
    const control = (event.target as Element).closest("button, label, a, [role=button]");
    const repeats =
      last &&
      event.timeStamp - last.time < DOUBLE_TAP_MS &&
      Math.hypot(event.clientX - last.x, event.clientY - last.y) < DOUBLE_TAP_PX;
    if (repeats && !(control === last?.control && control?.hasAttribute("data-repeats"))) {
      event.preventDefault();
      event.stopPropagation();
    } else last = { time: event.timeStamp, x: event.clientX, y: event.clientY, control };
  };
  addEventListener("click", onClick, true);
}

const isTyping = ({ target }: Event) =>
  target instanceof Element && target.matches("textarea, input:not([type=checkbox], [type=file], [type=range])");

function onKey(event: KeyboardEvent): void {
  if (getState().route.matches) return;
  if (event.key === "Escape") close();
  if (isTyping(event)) return;
  if (event.repeat && (event.key === "Enter" || event.key === " ")) event.preventDefault();
  if ((event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z") travel(event.shiftKey ? 1 : -1);
}

function take(event: Event, data: DataTransfer | null): void {
  if (!data || (isTyping(event) && !data.files.length)) return;
  event.preventDefault();
  openFilesOrText([...data.files], data.getData("text"));
}

export function startInput(): void {
  ignoreDoubleTaps();
  addEventListener("keydown", onKey);
  addEventListener("paste", (event) => take(event, event.clipboardData));
  addEventListener("drop", (event) => take(event, event.dataTransfer));
  addEventListener("dragover", (event) => event.preventDefault());
}
