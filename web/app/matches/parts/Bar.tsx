import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Icon, type IconName } from "../../ui/parts/Icon";
import { leave } from "../route";

/** The head of a screen that Back leaves. The focus starts on its title, which a screen reader then says. */
export function Bar({ title, children }: { title: string; children?: ComponentChildren }) {
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => heading.current?.focus({ preventScroll: true }), []);
  return (
    <header class="bar">
      <IconButton icon="back" label="Back" onClick={leave} />
      <h1 tabIndex={-1} ref={heading}>
        {title}
      </h1>
      {children}
    </header>
  );
}

export const IconButton = ({ icon, label, onClick }: { icon: IconName; label: string; onClick: () => void }) => (
  <button type="button" class="plain" aria-label={label} onClick={onClick}>
    <Icon name={icon} />
  </button>
);
