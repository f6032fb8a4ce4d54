/** One turn of a match, with the play that was made and the best one drawn. */
import { positionOf, toXgid } from "bgvision-kit";
import { useState } from "preact/hooks";
import { openPosition } from "../../ui/actions";
import type { FullGame } from "../../ui/model/entry";
import { signed } from "../../ui/model/words";
import { afterHops, boardOf, drawn } from "../model/boards";
import type { Cursor, Player } from "../model/record";
import { type TurnView, worstOf } from "../model/view";
import { Activity } from "../parts/Activity";
import { Bar, IconButton } from "../parts/Bar";
import { Loss } from "../parts/Loss";
import { Table, Tool } from "../parts/Table";
import { TurnCard } from "../parts/TurnCard";
import { arrowsOf, Verdict } from "../parts/Verdict";
import { adjust } from "../route";
import type { MatchProps } from "./Result";
import { placeText, stepper, useKeys } from "./stepping";

export interface TurnProps extends MatchProps {
  at: Cursor;
  atBottom: Player;
  onFlip: () => void;
}

/** With the board the same way round. */
const linkTo = (board: FullGame): string => `${toXgid(board)}&home=${board.lightHome}`;

function lookDeeper({ action, steps = [], misfit, whyIllegal, redoubled }: TurnView, board: FullGame): void {
  const result = steps.length ? afterHops(positionOf(board, board.onRoll), steps) : undefined;
  if (misfit || whyIllegal || redoubled || action === "resign") openPosition(linkTo(board));
  else openPosition(linkTo(board), action === "play" ? result : action);
}

const lookAtCube = (board: FullGame): void => openPosition(linkTo({ ...board, dice: null }), "no double");

export function Turn({ library, match, view, at, atBottom, onFlip }: TurnProps) {
  const [game, names] = [view.games[at.game], match.record.players];
  const turn: TurnView | undefined = game.turns[at.turn];
  const [choice, setChoice] = useState<{ xgid: string; name?: string }>();
  const picked = turn && choice?.xgid === turn.xgid ? choice.name : undefined;
  const [play, cube] = ["play", "cube"].map((kind) => turn?.decisions?.find((each) => each.kind === kind));
  // On most turns the choice not to double is plain, and would only push the plays out of view.
  const missedDouble = turn?.action === "play" && cube?.played !== cube?.best ? cube : undefined;
  const shown = [missedDouble, turn?.action === "play" ? play : cube].flatMap((each) =>
    each?.choices.length ? each : [],
  );
  const worst = turn && worstOf(turn);
  const [earlier, later] = [-1, 1].map((by) => stepper(view, at, by));
  const [earlierError, laterError] = [-1, 1].map((by) => stepper(view, at, by, worstOf));
  useKeys({ ArrowLeft: earlier, ArrowRight: later, ArrowUp: earlierError, ArrowDown: laterError });
  const diagram = {
    game: boardOf(turn?.xgid ?? game.end, atBottom),
    play: play ? arrowsOf(play, picked) : turn?.misfit ? null : drawn(turn?.steps),
  };
  return (
    <main class="table">
      <Bar title={placeText(view, at)}>
        <IconButton icon="flip" label="Turn the board round" onClick={onFlip} />
        <IconButton icon="played" label="Edit" onClick={() => adjust({ editing: true })} />
      </Bar>
      <Table diagram={diagram} names={names} onSwipe={(by) => (by > 0 ? later : earlier)?.()}>
        <TurnCard game={game} turn={turn} names={names}>
          {worst && <Loss of={worst} />}
        </TurnCard>
        {shown.map((decision) => (
          <Verdict
            key={decision.kind}
            decision={decision}
            picked={picked}
            onPick={(name) => setChoice({ xgid: turn.xgid, name })}
          />
        ))}
        {!turn?.decisions?.length && <Activity library={library} id={match.id} />}
        {turn && (
          <div class="choices">
            <button type="button" onClick={() => lookDeeper(turn, diagram.game)}>
              Open as a position
            </button>
            {turn.action === "play" && cube && (
              <button type="button" onClick={() => lookAtCube(diagram.game)}>
                Open the cube
              </button>
            )}
          </div>
        )}
        <p class="footnote">
          {turn?.luck !== undefined && `The roll's luck: ${signed(turn.luck)}. `}
          {shown.length > 0 && `Analysis: ${[...new Set(shown.map(({ basis }) => basis))].join("; ")}.`}
        </p>
      </Table>
      <nav class="toolbar" aria-label="Steps">
        <Tool icon="earlierError" label="Earlier error" onClick={earlierError} />
        <Tool icon="back" label="Previous" onClick={earlier} />
        <Tool icon="next" label="Next" onClick={later} />
        <Tool icon="laterError" label="Next error" onClick={laterError} />
      </nav>
    </main>
  );
}
