/** Leads the player through a filmed match's doubted turns. */
import { parseId, SIDES } from "bgvision-kit";
import { useEffect, useMemo, useState } from "preact/hooks";
import { Composer, Do } from "../../matches/editor/Composer";
import { type Sketch, useComposing } from "../../matches/editor/composing";
import { editMatch, travel } from "../../matches/library/actions";
import { type Kept, viewOf } from "../../matches/library/state";
import { boardOf, drawn } from "../../matches/model/boards";
import { annotateTurn } from "../../matches/model/edits";
import type { Alternative, Cursor, Turn } from "../../matches/model/record";
import { type Located, needsCorrection, order, turnsOf } from "../../matches/model/view";
import { actionText, choiceText, hopsText, turnText } from "../../matches/model/words";
import { Activity, Working } from "../../matches/parts/Activity";
import { Bar, IconButton } from "../../matches/parts/Bar";
import { Name } from "../../matches/parts/Name";
import { Tool } from "../../matches/parts/Table";
import { enter, leave } from "../../matches/route";
import type { MatchProps } from "../../matches/screens/Result";
import { moveTo, placeText, useKeys } from "../../matches/screens/stepping";
import { Diagram } from "../../ui/board/Diagram";
import { capitalised, rollText } from "../../ui/model/words";
import { Corrector, correctByHand } from "../films/corrections";
import { FilmReaderLoading } from "./FilmWork";
import { Stills } from "./Stills";

/** What the player says of a turn: as a note for the decoder, and as the editor would enter it, if it can. */
type Correct = (line: string, turn?: Turn) => void;

function noteOf({ view: { film, xgid } }: Located, turn: Turn): string {
  const play = turn.dice && `${turn.dice.join("")} ${hopsText(turn.steps) || "cannot move"}`;
  const said = turn.action === "resign" ? `resigns ${(turn.level ?? 1) * parseId(xgid).cube}` : (play ?? turn.action);
  return `turn = ${film?.when} ${SIDES[turn.player]} ${said}`;
}

const alternativeText = ({ dice, steps, text }: Alternative) =>
  dice ? `${rollText(dice)}: ${steps?.length ? text : actionText({ action: "play" })}` : choiceText(text);

function Question({ match, view, spot, correct }: MatchProps & { spot: Located; correct: Correct }) {
  const [turn, names] = [spot.view, match.record.players];
  const home = match.record.games[spot.game]?.film?.lightHome ?? 0;
  const [picked, setPicked] = useState<Alternative>();
  const [sketch, setSketch] = useState<Sketch | null>(null);
  const onFinish = (made: Turn) => correct(noteOf(spot, made), made);
  const composing = useComposing(sketch, { xgid: turn.xgid, atBottom: home, old: turn, onChange: setSketch, onFinish });
  const edit = () => enter({ screen: "turn", id: match.id, game: spot.game, turn: spot.turn, editing: true });
  if (composing)
    return (
      <>
        {composing.sketch.dice && <Diagram {...composing.diagram} />}
        <Composer composing={composing} names={names} answering={false} />
        <Do label="Cancel" onClick={() => setSketch(null)} />
      </>
    );
  const { player, dice = null, steps } = picked ?? turn;
  const game = { ...boardOf(turn.xgid, home), ...(dice && { dice, onRoll: SIDES[player] }) };
  const option = (alternative: Alternative | undefined, text: string) => (
    <li key={text}>
      <button type="button" aria-pressed={alternative === picked} onClick={() => setPicked(alternative)}>
        <Name of={(alternative ?? turn).player} among={names} />
        <b>{text}</b>
        {!alternative && <small>as recorded</small>}
      </button>
    </li>
  );
  const settle = () => {
    if (picked) correct(picked.line, picked.dice && { player, action: "play", dice: picked.dice, steps });
    else editMatch(match.id, annotateTurn(spot, { doubt: undefined }), { game: spot.game, turn: spot.turn });
  };
  const byHand = turn.misfit || !turn.film || turn.action !== "play";
  return (
    <>
      <div class="question">
        <Diagram game={game} play={turn.misfit || player !== turn.player ? null : drawn(steps)} />
        <p class="flaw">
          <small>{placeText(view, spot)}</small>
          {capitalised(turn.doubt ?? `this does not fit: ${turn.misfit}`)}
        </p>
      </div>
      <ol class="rows plays" aria-label="What it may have been">
        {option(undefined, turnText(turn))}
        {turn.film?.alternatives.map((each) => option(each, alternativeText(each)))}
      </ol>
      <div class="pair verdicts">
        <Do label="Something else" onClick={byHand ? edit : () => setSketch({ replaces: true, player: turn.player })} />
        <Do
          primary
          label={picked ? "It was this" : "It is right"}
          onClick={picked || turn.doubt ? settle : undefined}
        />
      </div>
    </>
  );
}

/** The decoder starts with the screen, so that it is ready by the first correction. */
function useCorrector(match: Kept) {
  const [share, setShare] = useState<number>();
  const [[busy, setBusy], [said, setSaid]] = [useState(false), useState<{ texts: string[]; refused?: boolean }>()];
  const stop = useMemo(() => new AbortController(), []);
  const started = useMemo(() => ({ corrector: null as Promise<Corrector | null> | null }), []);
  const start = () => {
    started.corrector ??= Corrector.open(match, stop.signal, setShare).finally(() => setShare(undefined));
    started.corrector.catch(() => Object.assign(started, { corrector: null }));
    return started.corrector;
  };
  useEffect(() => {
    void start().catch(() => {});
    return () => stop.abort();
  }, []);
  const correct = async (at: Cursor, line: string, turn?: Turn) => {
    setBusy(true);
    try {
      const changes = await (await start())?.correct(match, at, line);
      if (changes) setSaid({ texts: changes.length ? changes : ["Corrected. No other play changed."] });
      else if (turn) setSaid({ texts: correctByHand(match, at, turn) });
      else throw new Error("This game cannot be decoded again here; make the change with the pencil above.");
    } catch (error) {
      setSaid({ texts: [(error as Error).message], refused: true });
    }
    setBusy(false);
  };
  return { share, busy, said, correct, dismiss: () => setSaid(undefined) };
}

export function Doubts(props: MatchProps & { at: Cursor }) {
  const { library, match, view, at } = props;
  const { share, busy, said, correct, dismiss } = useCorrector(match);
  const doubted = turnsOf(view).filter((turn) => needsCorrection(turn.view));
  const index = Math.max(
    0,
    doubted.findIndex((turn) => order(turn, at) >= 0),
  );
  const spot: Located | undefined = doubted[index];
  const here = { game: spot?.game ?? 0, turn: spot?.turn ?? 0 };
  const waiting = busy || !viewOf(match);
  const [earlier, later] = [-1, 1].map((by) => (doubted[index + by] ? () => moveTo(doubted[index + by]) : undefined));
  const undo = () => {
    dismiss();
    moveTo(travel(match.id, "undo") ?? at);
  };
  useKeys({ ArrowLeft: earlier, ArrowRight: later });
  const edit = () => enter({ screen: "turn", id: match.id, ...here, editing: true });
  const key = spot && `${spot.game} ${spot.turn} ${spot.view.film?.line}`;
  return (
    <main id="doubts" aria-busy={waiting}>
      <Bar title={spot ? `To check: ${index + 1} of ${doubted.length}` : "All checked"}>
        <IconButton icon="played" label="Edit" onClick={edit} />
      </Bar>
      {spot?.view.film && match.record.film && <Stills key={key} film={match.record.film.id} place={spot.view.film} />}
      <div class="stack" key={`panel ${key}`}>
        {(library.unsaved || library.failure) && <Activity library={library} id={match.id} />}
        {busy && <FilmReaderLoading />}
        {busy && <Working text="Decoding the film again…" share={share} />}
        {said && !busy && (
          <div id="changes" class={said.refused ? "status problem" : "status"} role="status">
            <p>{said.texts.join(" ")}</p>
            <IconButton icon="close" label="Dismiss" onClick={dismiss} />
          </div>
        )}
        <div class="asked" inert={waiting}>
          {spot ? (
            <Question {...props} spot={spot} correct={(line, turn) => correct(here, line, turn)} />
          ) : (
            <>
              <p class="empty">No turn is in doubt any more.</p>
              <Do primary label="See the review" onClick={leave} />
            </>
          )}
        </div>
      </div>
      <nav class="toolbar" aria-label="Tools">
        <Tool icon="undo" label="Undo" onClick={match.undo.length && !busy ? undo : undefined} />
        <Tool icon="back" label="Previous" onClick={earlier} />
        <Tool icon="next" label="Next" onClick={later} />
      </nav>
    </main>
  );
}
