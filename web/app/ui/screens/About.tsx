import { site } from "../device/site";
import { Frame } from "../parts/Frame";
import { Named } from "../parts/Named";
import { OfflineStatus } from "../parts/Status";
import type { AppState } from "../store";

export const About = ({ state }: { state: AppState }) => (
  <Frame title="About bgvision" kind="page">
    <p>
      Photograph the whole board after the roll, before anything is moved. With no dice on it, you get the cube action.
    </p>
    <p>
      <Named>
        The paler checkers are called light, and the others dark. Points are numbered for the player on roll.
      </Named>
    </p>
    <p>
      Equity is what a position is worth on average, in points for each point on the cube; a match is put on the same
      scale. The chances assume that the game is played to its end.
    </p>
    <p>
      Everything runs on this device, and nothing is sent anywhere. <OfflineStatus state={state} /> Add the app to the
      home screen, and the browser is less likely to clear its history.
    </p>
    <p class="footnote">
      Version {site.version}.{" "}
      <a href={site.files["notices.txt"].url} target="_blank" rel="noopener">
        Licences and notices
      </a>
    </p>
  </Frame>
);
