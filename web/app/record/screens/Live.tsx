/** While recording: the score and the last turn, large enough to read from a seat. */
import { parseId } from "bgvision-kit";
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { type MatchRecord, PLAYERS } from "../../matches/model/record";
import { actionText, counted, lengthText, outcomeText } from "../../matches/model/words";
import { IconButton } from "../../matches/parts/Bar";
import { Name } from "../../matches/parts/Name";
import { engine } from "../../ui/device/client";
import { capitalised, markOf, rollText } from "../../ui/model/words";
import { Icon } from "../../ui/parts/Icon";
import type { Recording } from "../films/recording";
import { useRecorder } from "../films/state";
import type { LastTurn, Progress } from "../worker/protocol";

/** Seconds that the reader may be behind before that is said. */
const NOTICEABLE = 20;
const TROUBLE: Partial<Record<Progress["status"], [headline: string, rest: string]>> = {
  no_board: ["It cannot see the board", "Check the phone's view."],
  lost: ["It has lost the thread", "Play on. It will find the game again from the board, and mark the gap."],
};

function Grade({ turn: { xgid, result } }: { turn: LastTurn }) {
  const key = `${xgid} ${result}`;
  const [graded, setGraded] = useState<{ key: string; loss: number }>();
  useEffect(() => {
    if (!result) return;
    const judged = engine.ask("search", { state: parseId(xgid), of: result });
    judged.then((advice) => advice?.played && setGraded({ key, loss: advice.played.loss }), console.error);
  }, [key]);
  const loss = graded?.key === key ? graded.loss : undefined;
  const mark = loss && markOf(loss);
  const text = loss?.toFixed(3) === "0.000" ? "Best play" : `${capitalised(mark || "good")}: −${loss?.toFixed(3)}`;
  return (
    <p id="grade" class={mark ? "marked" : undefined}>
      {loss !== undefined && text}
    </p>
  );
}

function Last({
  game,
  names,
  coach,
}: {
  game: NonNullable<Progress["game"]>;
  names: readonly string[];
  coach: boolean;
}) {
  const { player, action, dice, notation, doubted } = game.last;
  return (
    <div id="last-turn" class="card" aria-live="polite">
      <p>
        <Name of={player} among={names} />
        {doubted && <small class="flaw">to check</small>}
        {dice && <b>{rollText(dice)}</b>}
      </p>
      <strong>{actionText({ action, notation: notation ?? undefined })}</strong>
      {game.winner !== null && <p>{outcomeText(game, names)}</p>}
      {coach && <Grade turn={game.last} />}
    </div>
  );
}

interface Props {
  recording: Recording;
  match: MatchRecord;
  onDetails: () => void;
  children: ComponentChildren;
}

export function Live({ recording, match, onDetails, children }: Props) {
  const { progress, outline, behind, unsaved } = useRecorder();
  const [game, coach] = [progress?.game, Boolean(recording.film.live?.coach)];
  const trouble = progress && !(progress.status === "no_board" && outline) && TROUBLE[progress.status];
  const score = game?.score ?? match.games[0].score ?? [0, 0];
  const standing = [lengthText(match), game?.crawford && "Crawford", game && game.cube > 1 && `cube at ${game.cube}`];
  const counts = [
    counted(progress?.turns ?? 0, "turn"),
    progress?.doubts && `${progress.doubts} to check`,
    progress?.gaps && counted(progress.gaps, "gap"),
    behind > NOTICEABLE && `${behind} s behind`,
  ];
  return (
    <>
      <div class="stack">
        {coach && <p id="coach">Coach mode: grades are shown</p>}
        {children}
        {unsaved && (
          <p class="status problem" role="alert">
            The browser will not store the recording, so a reload would lose turns. Free some space.
          </p>
        )}
        <div id="score">
          {PLAYERS.map((player) => (
            <p key={player}>
              <Name of={player} among={match.players} />
              <b>{score[player]}</b>
            </p>
          ))}
          <small>{standing.filter(Boolean).join(" · ")}</small>
        </div>
        {trouble ? (
          <div id="trouble" class="card" role="alert">
            <strong>{trouble[0]}</strong>
            <p>{trouble[1]}</p>
          </div>
        ) : game ? (
          <Last game={game} names={match.players} coach={coach} />
        ) : (
          <div id="last-turn" class="card">
            <strong>Start playing</strong>
            <small>Each turn shows here.{!coach && " There is no advice until you stop."}</small>
          </div>
        )}
      </div>
      <div class="ending">
        <p>
          <b>Recording</b>
          <small>{counts.filter(Boolean).join(" · ")}</small>
        </p>
        <IconButton icon="played" label="Names, length and score" onClick={onDetails} />
        <button id="record-stop" type="button" class="danger" onClick={() => recording.stop()}>
          <Icon name="stop" /> Stop
        </button>
      </div>
    </>
  );
}
