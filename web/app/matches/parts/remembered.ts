/** What a screen was showing, so that Back finds it as it was left. */
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { matchRoute } from "../route";

const memory = new Map<string, unknown>();

/** State that outlives its screen. */
export function useRemembered<Value>(name: string, initial: Value): [Value, (value: Value) => void] {
  const [key] = useState(() => `${matchRoute()?.screen} ${matchRoute()?.id} ${name}`);
  const [value, setValue] = useState(memory.has(key) ? (memory.get(key) as Value) : initial);
  memory.set(key, value);
  return [value, setValue];
}

/** The attributes of a screen's part that scrolls. */
export function useScroller() {
  const ref = useRef<HTMLDivElement>(null);
  const [place] = useRemembered("scroll", { top: 0 });
  useLayoutEffect(() => ref.current?.scrollTo(place), []);
  const onScroll = () => {
    place.top = ref.current?.scrollTop ?? 0;
  };
  return { ref, onScroll };
}
