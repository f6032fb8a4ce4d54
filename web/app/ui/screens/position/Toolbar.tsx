import { go, open, travel } from "../../actions";
import { takePhoto } from "../../parts/FileInputs";
import { Icon, type IconName } from "../../parts/Icon";
import { FIRST_SCREEN, getState } from "../../store";
import type { View } from "./view";

/** An open sheet is a step of its own. */
const backToMatch = () => history.go(getState().route.over ? -2 : -1);

export function Toolbar({ view: { entry, advice, state } }: { view: View }) {
  const tool = (icon: IconName, label: string, onClick: () => void, enabled = true) => (
    <button
      type="button"
      class={icon === "camera" ? "primary" : "plain"}
      disabled={!enabled}
      data-repeats={icon === "undo" || undefined}
      onClick={onClick}
    >
      <Icon name={icon} />
      {label}
    </button>
  );
  return (
    <nav class="toolbar" aria-label="Tools">
      {state.route.fromMatch ? tool("back", "Match", backToMatch) : tool("home", "Home", () => go(FIRST_SCREEN))}
      {tool("history", "History", () => open("history"))}
      {tool("undo", "Undo", () => travel(-1), entry.at > 0)}
      {tool("camera", "Camera", takePhoto)}
      {tool("played", "I played", () => open("played"), Boolean(advice?.plays.length || advice?.cube))}
      {tool("more", "More", () => open("more"))}
    </nav>
  );
}
