import { getState } from "../store";
import { Icon } from "./Icon";

/** Only browsers on an iPhone or an iPad have `standalone`, and it is false until the app is on the home screen. */
const needsInstalling = (navigator as { standalone?: boolean }).standalone === false && navigator.maxTouchPoints > 0;

/** The installed app starts with storage of its own, so it is best installed before there is anything to move. */
export const InstallHint = () =>
  needsInstalling ? (
    <p class="install-hint" id="install">
      <b>Install it first:</b> tap <Icon name="share" /> Share, then Add to Home Screen. Otherwise Safari deletes what
      you keep here after a week unused.
      {getState().entries.length > 0 && " A backup, under About, takes it across."}
    </p>
  ) : null;
