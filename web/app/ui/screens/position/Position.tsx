/** The board above a panel, or beside it. A sheet takes the panel's place, so it never covers the board. */
import { type Point, placeOf, type Side, toXgid } from "bgvision-kit";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { apply, choose, open } from "../../actions";
import { Diagram, type Marks } from "../../board/Diagram";
import { ZoomablePhoto } from "../../board/Photo";
import { lastStep } from "../../model/draft";
import { placeChecker, placeTopic, setPlayed } from "../../model/edits";
import type { Entry } from "../../model/entry";
import { usePhoto } from "../../parts/pictures";
import { useMaking } from "../../sheets/making";
import { PlayedSheet } from "../../sheets/PlayedSheet";
import { SetupSheet } from "../../sheets/SetupSheet";
import { placeIn, SheetFor } from "../../sheets/SheetFor";
import type { AppState, Sheet } from "../../store";
import { Answer } from "./Answer";
import { Assumed } from "./Assumed";
import { Details } from "./Details";
import { DoubtChips } from "./DoubtChips";
import { Facts } from "./Facts";
import { PlayedCost } from "./PlayedCost";
import { Toolbar } from "./Toolbar";
import { type View, viewOf } from "./view";

const MOST_IN_TWO_ROWS = 4;
/** A play's last checker may move by itself, and a tap on where it lands then asks for nothing more. */
const LANDING_MS = 2000;

/** The play to draw: the one tapped in the list, else the best. */
function usePreview({ game, advice }: View) {
  const [picked, setPicked] = useState({ xgid: "", notation: "" });
  const plays = advice?.plays ?? [];
  const play = plays.find(({ notation }) => picked.xgid === toXgid(game) && notation === picked.notation);
  const drawn = play ?? plays[0];
  return {
    notation: play?.notation,
    shown: drawn ? { steps: drawn.steps, best: drawn === plays[0] } : null,
    pick: (notation: string) =>
      setPicked({ xgid: toXgid(game), notation: notation === play?.notation ? "" : notation }),
  };
}

function marksOf({ doubts }: View, sheet: Sheet | null): Marks {
  const doubted = doubts.flatMap(({ places }) => places.map((place) => [place, "doubted"]));
  const selected = placeIn(sheet);
  return Object.fromEntries(selected === null ? doubted : [...doubted, [selected, "selected"]]);
}

export function Position({ state, entry }: { state: AppState; entry: Entry }) {
  const sheet = state.route.over as Sheet | null;
  const [closeUp, setCloseUp] = useState<Point[] | null>(null);
  useLayoutEffect(() => setCloseUp(null), [sheet]);
  const view = viewOf(state, entry, {
    photo: usePhoto(entry),
    enlarge: (region) => setCloseUp(closeUp ? null : region),
  });
  const [wantsPhoto, setWantsPhoto] = useState(false);
  const preview = usePreview(view);
  const [hand, setHand] = useState<Side | null>("light");
  const landed = useRef({ place: -1, time: 0 });
  const making = useMaking(view.game, sheet === "played" && !view.refusal, (move) => {
    landed.current = { place: placeOf(view.game.lightHome, view.game.onRoll, lastStep(move).target), time: Date.now() };
    choose(setPlayed(move.result));
  });
  const tap = (place: number) => {
    if (sheet === "setup") apply(placeChecker(place, hand));
    else if (place !== landed.current.place || Date.now() - landed.current.time > LANDING_MS) open(placeTopic(place));
  };
  const marks = marksOf(view, sheet);
  const showsPhoto = wantsPhoto && !sheet;
  return (
    <main class={`position ${sheet ? "with-sheet" : view.doubts.length > MOST_IN_TWO_ROWS ? "many-doubts" : ""}`}>
      <h1 class="unseen">The position and the advice</h1>
      <div class="board">
        {(showsPhoto || closeUp) && entry.seen ? (
          <ZoomablePhoto
            seen={entry.seen}
            url={view.photo}
            region={closeUp ?? entry.seen.areas.flat()}
            game={view.game}
            play={closeUp ? null : preview.shown}
            marks={marks}
            onTap={tap}
          />
        ) : making ? (
          <Diagram game={making.game} marks={making.marks} onTap={making.tap} />
        ) : (
          <Diagram
            game={view.game}
            play={placeIn(sheet) === null && sheet !== "setup" ? preview.shown : null}
            marks={marks}
            onTap={tap}
          />
        )}
      </div>
      <div class="panel">
        <Facts view={view} />
        <Answer view={view} showsPhoto={showsPhoto} onSwitch={() => setWantsPhoto(!wantsPhoto)} />
        <DoubtChips view={view} />
        <PlayedCost view={view} />
        <Assumed view={view} />
        <Details view={view} picked={preview.notation} onPick={preview.pick} />
      </div>
      <Toolbar view={view} />
      {sheet === "played" ? (
        <PlayedSheet view={view} making={making} />
      ) : sheet === "setup" ? (
        <SetupSheet view={view} hand={hand} onHand={setHand} />
      ) : (
        sheet && <SheetFor key={sheet} sheet={sheet} view={view} />
      )}
    </main>
  );
}
