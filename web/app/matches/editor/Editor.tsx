/** Correcting a match, or entering one: at an unfinished game's end, it asks for the next turn. */
import { legalMoves, moversPosition, parseId } from "bgvision-kit";
import { useState } from "preact/hooks";
import { editMatch, travel } from "../library/actions";
import { viewOf } from "../library/state";
import { boardOf, drawn, playMadeBy } from "../model/boards";
import { annotateTurn, deleteGame, deleteTurn, type Edit, insertGame, insertTurn, replaceTurn } from "../model/edits";
import { type Cursor, opponent, type Player, type Turn } from "../model/record";
import { type GameView, needsCorrection, type TurnView, turnsOf } from "../model/view";
import { counted } from "../model/words";
import { Activity } from "../parts/Activity";
import { Bar } from "../parts/Bar";
import { Table, Tool } from "../parts/Table";
import { TurnCard } from "../parts/TurnCard";
import { adjust, enter, show } from "../route";
import { moveTo, placeText, stepper, useKeys } from "../screens/stepping";
import type { TurnProps } from "../screens/Turn";
import { Composer, Do } from "./Composer";
import { type Sketch, useComposing } from "./composing";

const awaitsAnswer = (turn: Turn | undefined): boolean => turn?.action === "double" || Boolean(turn?.redoubled);

function likelyPlayer({ turns, next }: GameView, index: number): Player {
  if (index === turns.length) return next ?? 0;
  return opponent(turns[Math.max(0, index - 1)].player);
}

function breaksTheRules({ action, xgid, dice, steps = [] }: TurnView): boolean {
  const position = moversPosition(parseId(xgid));
  const plays = dice ? legalMoves(position, dice) : [];
  return action === "play" && plays.length + steps.length > 0 && !playMadeBy(steps, position, plays);
}

interface Tools {
  at: Cursor;
  edit: (change: Edit, then?: Cursor) => void;
  compose: (sketch: Sketch) => void;
}

function TurnTools({ game, turn, at, edit, compose }: Tools & { game: GameView; turn: TurnView }) {
  const { player, dice } = turn;
  const comment = ({ currentTarget }: Event) =>
    edit(annotateTurn(at, { comment: (currentTarget as HTMLTextAreaElement).value.trim() || undefined }));
  return (
    <>
      {turn.doubt && <Do primary label="It is right" onClick={() => edit(annotateTurn(at, { doubt: undefined }))} />}
      <div class="pair">
        <Do label={dice ? "Change the roll" : "Change it"} onClick={() => compose({ replaces: true, player })} />
        <Do label="Change the play" onClick={dice && (() => compose({ replaces: true, player, dice }))} />
        <Do label="Insert before" onClick={() => compose({ replaces: false, player: likelyPlayer(game, at.turn) })} />
        <Do label="Delete the turn" onClick={() => edit(deleteTurn(at))} />
      </div>
      {turn.misfit && !turn.illegal && breaksTheRules(turn) && (
        <Do label="It was illegal, but it stood" onClick={() => edit(annotateTurn(at, { illegal: true }))} />
      )}
      <textarea
        key={`${at.game} ${at.turn} ${turn.comment}`}
        aria-label="Comment"
        placeholder="Comment"
        rows={2}
        defaultValue={turn.comment}
        onChange={comment}
      />
    </>
  );
}

function GameTools({ match, view, at, edit }: TurnProps & Tools) {
  const { length } = match.record.rules;
  const won = length > 0 && at.game === view.games.length - 1 && view.players.some(({ score }) => score >= length);
  const next = { game: at.game + 1, turn: 0 };
  return (
    <>
      {won ? (
        <Do primary label="See the review" onClick={() => show({ screen: "result", id: match.id })} />
      ) : (
        <Do
          primary={view.games[at.game].winner !== null}
          label={next.game < view.games.length ? "Insert a game after this" : "Start the next game"}
          onClick={() => edit(insertGame(next.game), next)}
        />
      )}
      <div class="pair">
        <Do label="Names and score" onClick={() => enter({ screen: "details", id: match.id })} />
        <Do label="Delete the game" onClick={view.games.length > 1 ? () => edit(deleteGame(at.game)) : undefined} />
      </div>
    </>
  );
}

export function Editor(props: TurnProps) {
  const { library, match, view, at, atBottom } = props;
  const [game, names, waiting] = [view.games[at.game], match.record.players, !viewOf(match)];
  const turn: TurnView | undefined = game.turns[at.turn];
  const answering = awaitsAnswer(game.turns[at.turn - 1]);

  // A sketch belongs to one place in one version. With none, an open end or an open double asks for what came next.
  const spot = `${library.shown?.changed} ${at.game} ${at.turn}`;
  const [begun, setBegun] = useState<{ spot: string; sketch: Sketch | null }>();
  const open = turn ? answering && !["take", "pass"].includes(turn.action) : game.winner === null;
  const asked: Sketch | null = open ? { replaces: false, player: likelyPlayer(game, at.turn) } : null;
  const sketch = begun?.spot === spot ? begun.sketch : asked;
  const midway = Boolean(sketch?.dice || sketch?.resigning);
  const compose = (next: Sketch | null) => setBegun({ spot, sketch: next });

  const edit = (change: Edit, then = at) => {
    if (waiting) return;
    editMatch(match.id, change, at);
    moveTo(then);
  };
  const composing = useComposing(sketch, {
    xgid: turn?.xgid ?? game.end,
    atBottom,
    old: turn,
    onChange: compose,
    onFinish: (made) =>
      sketch?.replaces ? edit(replaceTurn(at, made)) : edit(insertTurn(at, made), { ...at, turn: at.turn + 1 }),
  });

  const [undo, redo] = (["undo", "redo"] as const).map((way) =>
    match[way].length ? () => moveTo(travel(match.id, way) ?? at) : undefined,
  );
  const [earlier, later] = [-1, 1].map((by) => stepper(view, at, by));
  useKeys({ ArrowLeft: earlier, ArrowRight: later, "Ctrl+z": undo, "Ctrl+Shift+z": redo });
  const toCheck = turnsOf(view).filter((each) => needsCorrection(each.view) && each.view !== turn);
  const tools = { at, edit, compose };
  const diagram = composing?.diagram ?? { game: boardOf(turn?.xgid ?? game.end, atBottom), play: drawn(turn?.steps) };
  return (
    <main class="table editor" aria-busy={waiting}>
      <Bar title={placeText(view, at)}>
        {midway || (composing && turn) ? (
          <Do label="Cancel" onClick={() => compose(turn ? null : asked)} />
        ) : (
          <Do label="Done" onClick={() => adjust({ editing: false })} />
        )}
      </Bar>
      <Table diagram={diagram} names={names} waiting={waiting && !library.failure}>
        {(library.unsaved || library.failure || library.refusals[match.id]) && (
          <Activity library={library} id={match.id} />
        )}
        {composing ? (
          <Composer composing={composing} names={names} answering={answering} />
        ) : (
          <TurnCard game={game} turn={turn} names={names} />
        )}
        {!composing && toCheck.length > 0 && (
          <button
            type="button"
            class="remark"
            onClick={stepper(view, at, 1, needsCorrection) ?? (() => moveTo(toCheck[0]))}
          >
            {counted(toCheck.length, "other turn")} to check
          </button>
        )}
        {turn
          ? !composing && <TurnTools game={game} turn={turn} {...tools} />
          : !midway && <GameTools {...props} {...tools} />}
      </Table>
      <nav class="toolbar" aria-label="Tools">
        <Tool icon="undo" label="Undo" onClick={undo} />
        <Tool icon="back" label="Previous" onClick={earlier} />
        <Tool icon="next" label="Next" onClick={later} />
        <Tool icon="redo" label="Redo" onClick={redo} />
      </nav>
    </main>
  );
}
