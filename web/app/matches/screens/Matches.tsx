/** The place of the matches: which of its screens is shown. */
import { useState } from "preact/hooks";
import { Doubts } from "../../record/screens/Doubts";
import { Details } from "../editor/Details";
import { Editor } from "../editor/Editor";
import { type Kept, matchOf, type Library as State, useLibrary, viewOf } from "../library/state";
import { opponent, type Player } from "../model/record";
import { within } from "../model/view";
import { titleOf } from "../model/words";
import { Activity } from "../parts/Activity";
import { Bar } from "../parts/Bar";
import { adjust, leave, type MatchRoute } from "../route";
import { Drills } from "../study/Drills";
import { Errors, Progress } from "../study/Progress";
import { Library } from "./Library";
import { Delete, Result } from "./Result";
import { Turn } from "./Turn";

interface Props {
  library: State;
  match: Kept;
  route: MatchRoute;
}

const Waiting = ({ library, match }: Props) => (
  <main class="sheaf">
    <Bar title={titleOf(match.record)} />
    <div class="stack">
      <Activity library={library} id={match.id} />
      {library.refusals[match.id] && <Delete id={match.id} />}
    </div>
  </main>
);

function Match({ library, match, route }: Props) {
  const own: Player = library.settings.names.includes(match.record.players[1]) ? 1 : 0;
  const [atBottom, setAtBottom] = useState(own);
  // Straight after an edit, the turns before it stay in view until Python has replayed them.
  const view = library.shown?.id === match.id ? library.shown.view : null;
  if (!view) return <Waiting library={library} match={match} route={route} />;
  const props = { library, match, view };
  const seat = { at: within(view, route), atBottom, onFlip: () => setAtBottom(opponent(atBottom)) };
  return (
    <div id="match" data-record={viewOf(match)?.report ?? undefined}>
      {route.screen === "result" ? (
        <Result {...props} />
      ) : route.screen === "details" || route.naming ? (
        <Details {...props} onSaved={route.naming ? () => adjust({ naming: false }) : leave} />
      ) : route.screen === "doubts" ? (
        <Doubts {...props} at={seat.at} />
      ) : route.editing ? (
        <Editor {...props} {...seat} />
      ) : (
        <Turn {...props} {...seat} />
      )}
    </div>
  );
}

export function Matches({ route }: { route: MatchRoute }) {
  const [library, match] = [useLibrary(), matchOf(route.id)];
  if (match) return <Match key={match.id} library={library} match={match} route={route} />;
  if (route.screen === "progress") return <Progress library={library} />;
  if (route.screen === "errors") return <Errors key={route.id} library={library} kind={route.id ?? ""} />;
  if (route.screen === "drills" || route.screen === "drill") return <Drills library={library} route={route} />;
  return <Library library={library} />;
}
