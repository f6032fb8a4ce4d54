import { toXgid } from "bgvision-kit";
import { close, forget, open, travel } from "../actions";
import { addressOf } from "../device/navigation";
import { copy } from "../device/sharing";
import { Confirmed } from "../parts/Confirmed";
import { choosePhoto } from "../parts/FileInputs";
import { Frame } from "../parts/Frame";
import type { View } from "../screens/position/view";

export function MoreSheet({ view: { game, entry, state } }: { view: View }) {
  const [xgid, url] = [toXgid(game), addressOf(state)];
  const item = (label: string, onClick: () => void, enabled = true) => (
    <button type="button" disabled={!enabled} onClick={onClick}>
      {label}
    </button>
  );
  const redo = () => {
    travel(1);
    close();
  };
  return (
    <Frame title="More" kind="sheet">
      <code id="xgid">{xgid}</code>
      <div class="pair">
        {item("Copy XGID", () => copy(xgid))}
        {/* Sharing rejects when the player cancels it. */}
        {"share" in navigator
          ? item("Share a link", () => navigator.share({ url }).catch(() => {}))
          : item("Copy a link", () => copy(url))}
        {item("Choose a photo", choosePhoto)}
        {item("Set up the checkers", () => open("setup"))}
        {item("Paste", () => open("paste"))}
        {item("Direction of play", () => open("direction"))}
        {item("Redo", redo, entry.at < entry.versions.length - 1)}
        {item("About and backup", () => open("about"))}
        <Confirmed label="Delete this position" question="Delete" onYes={() => forget([entry.id])} />
      </div>
    </Frame>
  );
}
