import type { ComponentChildren } from "preact";
import { useNaming } from "./Named";

interface Props {
  chosen: boolean;
  onChoose: () => void;
  label?: string;
  children: ComponentChildren;
}

/** One of a set of values. Choosing it twice is the same as once. */
export function Option({ chosen, onChoose, label, children }: Props) {
  const named = useNaming();
  return (
    <button type="button" class="option" aria-pressed={chosen} aria-label={label && named(label)} onClick={onChoose}>
      {children}
    </button>
  );
}
