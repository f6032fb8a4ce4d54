import { toXgid } from "bgvision-kit";
import { useState } from "preact/hooks";
import { forget, go } from "../actions";
import { Diagram } from "../board/Diagram";
import { shareFile } from "../device/sharing";
import { sideStyle } from "../model/colours";
import { type Entry, versionOf } from "../model/entry";
import { question, stakesText } from "../model/words";
import { Confirmed } from "../parts/Confirmed";
import { Frame } from "../parts/Frame";
import { Named, SideColours } from "../parts/Named";
import { useThumbnail } from "../parts/pictures";

const ROWS_AT_ONCE = 30;
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** Oldest first and one a line, as `bgvision hint -` reads them. */
const asXgids = (entries: readonly Entry[]) =>
  entries
    .map((entry) => `${toXgid(versionOf(entry).game)}\n`)
    .reverse()
    .join("");

function Row({ entry }: { entry: Entry }) {
  const [{ game }, thumbnail] = [versionOf(entry), useThumbnail(entry)];
  return (
    <li style={sideStyle(entry.colours)}>
      <button type="button" onClick={() => go({ id: entry.id, over: null })}>
        {entry.thumbnail ? <img src={thumbnail} alt="" /> : <Diagram game={game} />}
        <span class="lines">
          <Named>{question(game)}</Named>
          {entry.advised?.xgid === toXgid(game) && <b>{entry.advised.text}</b>}
          <small>
            <Named>{`${WHEN.format(entry.time)} · ${stakesText(game.stakes)}`}</Named>
          </small>
        </span>
      </button>
    </li>
  );
}

export function History({ entries }: { entries: readonly Entry[] }) {
  const [rows, setRows] = useState(ROWS_AT_ONCE);
  if (!entries.length)
    return (
      <Frame title="History" kind="page">
        <p>Each position that you photograph or open is kept here, on this device.</p>
      </Frame>
    );
  return (
    <Frame title="History" kind="page">
      <div class="pair">
        <button
          type="button"
          onClick={() => shareFile("bgvision-positions.txt", new Blob([asXgids(entries)], { type: "text/plain" }))}
        >
          Export as XGIDs
        </button>
        <Confirmed
          label="Clear"
          question={`Delete all ${entries.length}`}
          onYes={() => forget(entries.map(({ id }) => id))}
        />
      </div>
      <ol id="history">
        {entries.slice(0, rows).map((entry) => (
          <SideColours.Provider key={entry.id} value={entry.colours}>
            <Row entry={entry} />
          </SideColours.Provider>
        ))}
      </ol>
      {entries.length > rows && (
        <button type="button" onClick={() => setRows(rows + ROWS_AT_ONCE)}>
          Show older ones
        </button>
      )}
    </Frame>
  );
}
