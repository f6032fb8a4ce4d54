import { FilmWork } from "../../record/screens/FilmWork";
import { chooseFiles } from "../../ui/parts/FileInputs";
import { Icon } from "../../ui/parts/Icon";
import { InstallHint } from "../../ui/parts/InstallHint";
import { addMatch } from "../library/actions";
import { type Kept, type Library as State, setLibrary, summaryOf } from "../library/state";
import { NEW_MATCH, PLAYERS } from "../model/record";
import { counted, dateOf, lengthText, prText } from "../model/words";
import { IconButton } from "../parts/Bar";
import { Home } from "../parts/Home";
import { Name } from "../parts/Name";
import { useRemembered } from "../parts/remembered";
import { startPython } from "../python/client";
import { enter } from "../route";

const ROWS_AT_ONCE = 30;
const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });

function Row({ match, refused }: { match: Kept; refused: boolean }) {
  const [{ id, record }, summary] = [match, summaryOf(match)];
  const pending = refused ? "cannot be reviewed" : "not reviewed yet";
  const state = summary ? summary.toCorrect && `${counted(summary.toCorrect, "turn")} to check` : pending;
  return (
    <li>
      <button type="button" onClick={() => enter({ screen: "result", id })}>
        <span class="sides">
          {PLAYERS.map((player) => (
            <span key={player}>
              <Name of={player} among={record.players} />
              {summary && <small>PR {prText(summary.players[player].pr)}</small>}
              {summary && <b>{summary.players[player].score}</b>}
            </span>
          ))}
          <small>
            {[lengthText(record), dateOf(record) || DAY.format(match.added), state].filter(Boolean).join(" · ")}
          </small>
        </span>
      </button>
    </li>
  );
}

const Skipped = ({ files }: { files: State["skipped"] }) => (
  <div class="status problem" role="alert" id="skipped">
    <div>
      {files.map(({ source, message }, k) => (
        <p key={k}>
          <b>{source}</b>: {message}
        </p>
      ))}
    </div>
    <IconButton icon="close" label="Dismiss" onClick={() => setLibrary({ skipped: [] })} />
  </div>
);

function choose(): void {
  chooseFiles();
  startPython();
}

const enterMatch = () => enter({ screen: "turn", id: addMatch(NEW_MATCH), editing: true, naming: true });

export function Library({ library }: { library: State }) {
  const [rows, setRows] = useRemembered("rows", ROWS_AT_ONCE);
  const { matches, skipped, refusals, loaded } = library;
  return (
    <Home library={library}>
      {skipped.length > 0 && <Skipped files={skipped} />}
      <FilmWork />
      <div class="pair">
        <button type="button" class="primary" onClick={choose}>
          <Icon name="open" /> Open files
        </button>
        <button type="button" disabled={!loaded} onClick={enterMatch}>
          <Icon name="plus" /> Enter a match
        </button>
      </div>
      <InstallHint />
      {loaded && !matches.length && (
        <p class="empty">
          Open matches from eXtreme Gammon, GNU Backgammon, BGBlitz or an online site: .xg, .sgf, .bgf or .mat files, or
          a zip of them, or a film of a match. Each is reviewed and kept on this device, and nothing is uploaded.
        </p>
      )}
      <ol class="rows" id="library" aria-label="Matches, newest first">
        {matches.slice(0, rows).map((match) => (
          <Row key={match.id} match={match} refused={match.id in refusals} />
        ))}
      </ol>
      {matches.length > rows && (
        <button type="button" onClick={() => setRows(rows + ROWS_AT_ONCE)}>
          Show older ones
        </button>
      )}
    </Home>
  );
}
