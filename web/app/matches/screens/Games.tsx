/** Each game's turns, in two columns as on a score sheet. */

import { PLAYERS } from "../model/record";
import { needsCorrection, type TurnView, worstOf } from "../model/view";
import { outcomeText, turnText } from "../model/words";
import { Loss } from "../parts/Loss";
import { Name } from "../parts/Name";
import { useRemembered } from "../parts/remembered";
import { enter } from "../route";
import type { MatchProps } from "./Result";

function Cell({ turn, name, onClick }: { turn: TurnView; name: string; onClick: () => void }) {
  const worst = worstOf(turn);
  const flag = turn.misfit ? "does not fit" : turn.doubt ? "doubted" : turn.whyIllegal && "illegal";
  return (
    <li style={{ gridColumn: turn.player + 1 }}>
      <button type="button" class={needsCorrection(turn) ? "remark" : undefined} onClick={onClick}>
        <span class="unseen">{name}: </span>
        <span>{turnText(turn)}</span>
        {flag ? <small>{flag}</small> : worst && <Loss of={worst} />}
      </button>
    </li>
  );
}

export function Games({ match: { id, record }, view }: MatchProps) {
  const [opened, setOpened] = useRemembered<number | null>("game", view.report ? null : 0);
  return (
    <ol class="rows games">
      {view.games.map((each, game) => (
        <li key={game}>
          <button
            type="button"
            aria-expanded={opened === game}
            onClick={() => setOpened(opened === game ? null : game)}
          >
            <span class="lines">
              <b>Game {game + 1}</b>
              <small>
                At {each.score.join("–")}
                {each.crawford && ", Crawford"} · {outcomeText(each, record.players)}
              </small>
            </span>
          </button>
          {opened === game && (
            <ol class="turns">
              {PLAYERS.map((player) => (
                <li key={`head ${player}`} class="head" aria-hidden="true">
                  <Name of={player} among={record.players} />
                </li>
              ))}
              {each.turns.map((turn, index) => (
                <Cell
                  key={index}
                  turn={turn}
                  name={record.players[turn.player]}
                  onClick={() => enter({ screen: "turn", id, game, turn: index })}
                />
              ))}
              {each.winner === null && (
                <li class="across">
                  <button
                    type="button"
                    onClick={() => enter({ screen: "turn", id, game, turn: each.turns.length, editing: true })}
                  >
                    Add a turn
                  </button>
                </li>
              )}
            </ol>
          )}
        </li>
      ))}
    </ol>
  );
}
