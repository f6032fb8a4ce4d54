import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { close } from "../actions";
import { Icon } from "./Icon";
import { Named } from "./Named";

interface Props {
  title: string;
  kind: string;
  onClose?: () => void;
  children: ComponentChildren;
}

/** A sheet or a page. The focus starts on its title, so that a second Enter presses nothing, and goes back after. */
export function Frame({ title, kind, onClose = close, children }: Props) {
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    heading.current?.focus({ preventScroll: true });
    return () => void setTimeout(() => refocus(opener));
  }, []);
  return (
    <section class={`frame ${kind}`} role="dialog" aria-labelledby="frame-title">
      <header>
        <h2 id="frame-title" tabIndex={-1} ref={heading}>
          <Named>{title}</Named>
        </h2>
        <button type="button" class="plain" aria-label="Close" onClick={onClose}>
          <Icon name="close" />
        </button>
      </header>
      <div class="frame-body">{children}</div>
    </section>
  );
}

/** The control that opened a frame may have gone, as a settled doubt does. */
function refocus(opener: HTMLElement | null): void {
  if (document.querySelector(".frame")) return;
  opener?.focus({ preventScroll: true });
  if (document.activeElement === document.body) document.getElementById("answer")?.focus({ preventScroll: true });
}
