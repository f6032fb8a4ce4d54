import { go } from "../actions";
import { MATCHES } from "../device/navigation";
import { FIRST_SCREEN, getState, RECORDER, type Route } from "../store";
import { Icon, type IconName } from "./Icon";

const PLACES: [label: string, icon: IconName, route: Route][] = [
  ["Position", "board", FIRST_SCREEN],
  ["Record", "film", RECORDER],
  ["Matches", "matches", MATCHES],
];

/** The bar at the foot of each place's first screen. */
export const Places = () => (
  <nav class="toolbar places" aria-label="Places">
    {PLACES.map(([label, icon, route]) => (
      <button
        type="button"
        key={label}
        class="plain"
        aria-current={!route.over && Boolean(route.matches) === Boolean(getState().route.matches) ? "page" : undefined}
        onClick={() => go(route)}
      >
        <Icon name={icon} />
        {label}
      </button>
    ))}
  </nav>
);
