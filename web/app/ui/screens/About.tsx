import { backUp } from "../device/backup";
import { site } from "../device/site";
import { chooseFiles } from "../parts/FileInputs";
import { Frame } from "../parts/Frame";
import { InstallHint } from "../parts/InstallHint";
import { Named } from "../parts/Named";
import { OfflineStatus } from "../parts/Status";
import { type AppState, complain } from "../store";

export const About = ({ state }: { state: AppState }) => (
  <Frame title="About and backup" kind="page">
    <p>
      Everything runs on this device, and nothing is sent anywhere. <OfflineStatus state={state} />{" "}
      {state.persisted
        ? "The browser has agreed to keep what you store here."
        : "The browser may clear what you store here when it is short of space."}
    </p>
    <InstallHint />
    <div class="pair">
      <button type="button" class="primary" onClick={() => backUp().catch(complain)}>
        Back up everything
      </button>
      <button type="button" onClick={chooseFiles}>
        Restore a backup
      </button>
    </div>
    <p class="footnote">
      A backup is one file with every position, photo and match, but not a film's pictures. Restoring adds them to what
      is here.
    </p>
    <p>
      Photograph the whole board after the roll, before anything is moved. With no dice on it, you get the cube action.
    </p>
    <p>
      <Named>
        The paler checkers are called light and the others dark, or each by its colour if neither is paler. Points are
        numbered for the player on roll.
      </Named>
    </p>
    <p>
      Equity is what a position is worth on average, in points for each point on the cube; a match is put on the same
      scale. The chances assume that the game is played to its end.
    </p>
    <p class="footnote">
      Version {site.version}.{" "}
      <a class="button" href={site.files["notices.txt"].url} target="_blank" rel="noopener">
        Licences and notices
      </a>
    </p>
  </Frame>
);
