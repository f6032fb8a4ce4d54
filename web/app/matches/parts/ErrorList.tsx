import { useState } from "preact/hooks";
import { Diagram } from "../../ui/board/Diagram";
import { rollText } from "../../ui/model/words";
import { boardOf } from "../model/boards";
import type { Spot } from "../model/study";
import { choiceText } from "../model/words";
import { enter } from "../route";
import { Loss } from "./Loss";
import { Name } from "./Name";

const MORE_AT_ONCE = 20;

function Row({ spot }: { spot: Spot }) {
  const { id, game, turn, player, players, played, best } = spot;
  const board = boardOf(spot.xgid, player);
  return (
    <li>
      <button type="button" onClick={() => enter({ screen: "turn", id, game, turn })}>
        <Diagram game={board} />
        <span class="lines">
          <small>
            <Name of={player} among={players} />, game {game + 1}
          </small>
          <b>
            {board.dice && `${rollText(board.dice)}: `}
            {choiceText(played)}
          </b>
          <small>Best: {choiceText(best)}</small>
        </span>
        <Loss of={spot} />
      </button>
    </li>
  );
}

export function ErrorList({ spots, first }: { spots: readonly Spot[]; first: number }) {
  const [rows, setRows] = useState(first);
  return (
    <>
      <ol class="rows errors" aria-label="Errors, worst first">
        {spots.slice(0, rows).map((spot) => (
          <Row key={`${spot.id} ${spot.game} ${spot.turn} ${spot.played}`} spot={spot} />
        ))}
      </ol>
      {spots.length > rows && (
        <button type="button" onClick={() => setRows(rows + MORE_AT_ONCE)}>
          Show more of the {spots.length} errors
        </button>
      )}
    </>
  );
}
