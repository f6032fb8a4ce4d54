/** A match at a glance: the ratings, how it went, the worst errors, and every turn. */
import { SaveFilm } from "../../record/screens/SaveFilm";
import { signed } from "../../ui/model/words";
import { Confirmed } from "../../ui/parts/Confirmed";
import { deleteMatch } from "../library/actions";
import type { Kept, Library } from "../library/state";
import { PLAYERS, tagOf } from "../model/record";
import type { Spot } from "../model/study";
import { type MatchView, needsCorrection, type Performance, turnsOf, worstOf } from "../model/view";
import { counted, dateOf, lengthText, prText, titleOf } from "../model/words";
import { Activity } from "../parts/Activity";
import { Bar, IconButton } from "../parts/Bar";
import { ErrorList } from "../parts/ErrorList";
import { markClass } from "../parts/Loss";
import { Name } from "../parts/Name";
import { Plot } from "../parts/Plot";
import { useScroller } from "../parts/remembered";
import { enter, leave } from "../route";
import { Export } from "./Export";
import { Games } from "./Games";

export interface MatchProps {
  library: Library;
  match: Kept;
  view: MatchView;
}

const FIRST_ERRORS = 3;
const FIGURES: Record<string, (player: Performance) => string> = {
  Score: ({ score }) => String(score),
  PR: ({ pr }) => prText(pr),
  "Checkers, cube": ({ checkers, cube }) => `${prText(checkers.pr)}, ${prText(cube.pr)}`,
  Luck: ({ luck, decisions }) => (decisions ? signed(luck).slice(0, -1) : "–"),
};

const Ratings = ({ match: { record }, view }: MatchProps) => (
  <table class={view.report ? "ratings" : "ratings unfinished"}>
    <thead>
      <tr>
        <td>{lengthText(record)}</td>
        {PLAYERS.map((player) => (
          <th key={player} scope="col">
            <Name of={player} among={record.players} />
          </th>
        ))}
      </tr>
    </thead>
    <tbody>
      {Object.entries(FIGURES).map(([name, figure]) => (
        <tr key={name} class={name === "PR" ? "pr" : undefined}>
          <th scope="row">{name === "PR" && !view.report ? "PR so far" : name}</th>
          {PLAYERS.map((player) => (
            <td key={player}>{figure(view.players[player])}</td>
          ))}
        </tr>
      ))}
    </tbody>
  </table>
);

function Chances({ match: { id, record }, view }: MatchProps) {
  const turns = turnsOf(view);
  const values = turns.map((turn) => turn.view.standing);
  const dots = turns.flatMap((turn, index) => {
    const [mark, value] = [worstOf(turn.view)?.mark, values[index]];
    return mark && mark !== "doubtful" && value !== undefined ? { index, value, kind: markClass(mark) } : [];
  });
  const lead = Math.ceil(Math.max(1, ...values.map((value) => Math.abs(value ?? 0))));
  const ticks = record.rules.length
    ? [0, 0.5, 1].map((value) => [value, `${100 * value}%`] as const)
    : [-lead, 0, lead].map((value) => [value, value > 0 ? `+${value}` : String(value)] as const);
  const what = record.rules.length ? "chance of winning the match" : "expected lead in points";
  return (
    <Plot
      label={`${record.players[0]}'s ${what}, turn by turn`}
      values={values}
      dots={dots}
      ticks={ticks}
      breaks={turns.flatMap(({ game, turn }, index) => (game && !turn ? index : []))}
      onPick={(index) => enter({ screen: "turn", id, game: turns[index].game, turn: turns[index].turn })}
    >
      <Name of={0} among={record.players} />
      's {what}
    </Plot>
  );
}

function errorsOf({ match: { id, record }, view }: MatchProps): Spot[] {
  const spots = turnsOf(view).flatMap(({ game, turn, view: { player, xgid, decisions = [] } }) =>
    decisions.flatMap(({ played, best, loss, mark }) =>
      mark ? { id, game, turn, player, players: record.players, xgid, played, best, loss, mark } : [],
    ),
  );
  return spots.sort((a, b) => b.loss - a.loss);
}

export function Result(props: MatchProps) {
  const { library, match, view } = props;
  const [{ id, record }, errors, turns] = [match, errorsOf(props), turnsOf(view)];
  const toCheck = turns.filter((turn) => needsCorrection(turn.view));
  const misfits = turns.filter((turn) => turn.view.misfit).length;
  const about = [tagOf(record, "Event"), dateOf(record), match.source].filter(Boolean).join(" · ");
  const ofTheFile = [...match.notes, match.error?.message ?? []].flat().filter((note) => !view.notes.includes(note));
  return (
    <main class="sheaf">
      <Bar title={titleOf(record)}>
        <IconButton icon="played" label="Names, length and score" onClick={() => enter({ screen: "details", id })} />
      </Bar>
      <div class="stack columns" {...useScroller()}>
        <div>
          <Ratings {...props} />
          <Activity library={library} id={id} />
          {view.notes.map((note) => (
            <p key={note} class="status remark">
              {note}
            </p>
          ))}
          {record.film && !record.rules.length && !record.assumed && (
            <button type="button" class="remark" onClick={() => enter({ screen: "details", id })}>
              Taken as money play. Was it a match?
            </button>
          )}
          {toCheck.length > 0 && (
            <button
              type="button"
              class="remark"
              onClick={() =>
                enter({
                  screen: record.film ? "doubts" : "turn",
                  id,
                  game: toCheck[0].game,
                  turn: toCheck[0].turn,
                  editing: true,
                })
              }
            >
              {counted(toCheck.length, "turn")} to check
            </button>
          )}
          {misfits > 0 && <p class="footnote">Until every turn fits, this match is left out of Progress and Drills.</p>}
          {turns.length > 0 && <Chances {...props} />}
        </div>
        <div>
          {errors.length > 0 && <h2>Worst errors</h2>}
          {errors.length > 0 && <ErrorList spots={errors} first={FIRST_ERRORS} />}
          <h2>Every turn</h2>
          <Games {...props} />
          <Export match={match} misfits={misfits} />
          {record.film && <SaveFilm match={match} />}
          <Delete id={id} />
          {[about, ...ofTheFile, ...(record.comments ?? [])].map((text, k) => (
            <p key={k} class="footnote comment">
              {text}
            </p>
          ))}
        </div>
      </div>
    </main>
  );
}

export function Delete({ id }: { id: string }) {
  const remove = () => {
    leave();
    deleteMatch(id);
  };
  return <Confirmed label="Delete the match" question="Delete it for good" onYes={remove} />;
}
