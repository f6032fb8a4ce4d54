import type { ComponentChildren } from "preact";

interface Props {
  chosen: boolean;
  onChoose: () => void;
  label?: string;
  children: ComponentChildren;
}

/** One of a set of values. Choosing it twice is the same as once. */
export const Option = ({ chosen, onChoose, label, children }: Props) => (
  <button type="button" class="option" aria-pressed={chosen} aria-label={label} onClick={onChoose}>
    {children}
  </button>
);
