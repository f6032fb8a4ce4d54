/** Every text is written with "light" and "dark", and gets the sides' own names here. */
import { type SideColours as Colours, withSideNames } from "bgvision-kit";
import { createContext } from "preact";
import { useContext } from "preact/hooks";

export const SideColours = createContext<Colours | null>(null);

/** For text that is only spoken. */
export function useNaming(): (text: string) => string {
  const colours = useContext(SideColours);
  return (text) => withSideNames(text, colours);
}

/** Text in which each side's name follows a swatch of its checkers. A count stays on the same line as both. */
export function Named({ children: text }: { children: string }) {
  const named = useNaming();
  const parts = text.split(/\b((?:\d+ )?(?:light|dark))\b/i).map((part, k) => {
    if (k % 2 === 0) return part;
    const side = part.replace(/\d+ /, "");
    return (
      <span key={k} class="named">
        {part.slice(0, -side.length)}
        <span class={`swatch ${side.toLowerCase()}`} />
        {named(side)}
      </span>
    );
  });
  return <span>{parts}</span>;
}
