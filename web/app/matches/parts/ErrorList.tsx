import { Diagram } from "../../ui/board/Diagram";
import { rollText } from "../../ui/model/words";
import { boardOf } from "../model/boards";
import { opponent } from "../model/record";
import type { Spot } from "../model/study";
import { choiceText } from "../model/words";
import { enter } from "../route";
import { Loss } from "./Loss";
import { Name } from "./Name";
import { useRemembered } from "./remembered";

const MORE_AT_ONCE = 20;

interface Props {
  spots: readonly Spot[];
  /** How many are shown before more are asked for. */
  first: number;
  /** They are all one player's, so each names the opponent. */
  own?: boolean;
}

function Row({ spot, own }: { spot: Spot; own?: boolean }) {
  const { id, game, turn, player, players, played, best } = spot;
  const board = boardOf(spot.xgid, player);
  return (
    <li>
      <button type="button" onClick={() => enter({ screen: "turn", id, game, turn })}>
        <Diagram game={board} />
        <span class="lines">
          <small>
            {own && "v "}
            <Name of={own ? opponent(player) : player} among={players} />, game {game + 1}
          </small>
          <b>
            {board.dice && played !== "no-double" && `${rollText(board.dice)}: `}
            {choiceText(played)}
          </b>
          <small>Best: {choiceText(best)}</small>
        </span>
        <Loss of={spot} />
      </button>
    </li>
  );
}

export function ErrorList({ spots, first, own }: Props) {
  const [rows, setRows] = useRemembered("errors", first);
  return (
    <>
      <ol class="rows errors" aria-label="Errors, worst first">
        {spots.slice(0, rows).map((spot) => (
          <Row key={`${spot.id} ${spot.game} ${spot.turn} ${spot.played}`} spot={spot} own={own} />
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
