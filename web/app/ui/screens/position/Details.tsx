/** Below the answer: why, the chances, and the other choices. */
import { type CubeAction, otherSide, type Play, pipsOf, positionOf, SIDES, type Side } from "bgvision-kit";
import { useState } from "preact/hooks";
import { apply, open } from "../../actions";
import { setPlayed } from "../../model/edits";
import { same } from "../../model/entry";
import { capitalised, homeText, percent, reasonFor, rolloutOf, signed } from "../../model/words";
import { Named } from "../../parts/Named";
import { Rollout } from "./Rollout";
import type { View } from "./view";

const FIRST_PLAYS = 5;

const plusOrMinus = (error: number) => `± ${error.toFixed(3)}`;

export function Chances({ side, chances: [win, gammon, backgammon, ...lost] }: { side: Side; chances: number[] }) {
  const row = (of: Side, values: number[]) => (
    <tr>
      <th scope="row">
        <Named>{capitalised(of)}</Named>
      </th>
      {values.map((value, k) => (
        <td key={k}>{percent(value)}</td>
      ))}
    </tr>
  );
  return (
    <table class="chances">
      <thead>
        <tr>
          <td />
          {["Wins", "Gammon", "Backgammon"].map((name) => (
            <th key={name} scope="col">
              {name}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {row(side, [win, gammon, backgammon])}
        {row(otherSide(side), [1 - win, ...lost])}
      </tbody>
    </table>
  );
}

interface Props {
  view: View;
  picked: string | undefined;
  onPick: (notation: string) => void;
}

function Plays({ view: { game, played }, plays, picked, onPick }: Props & { plays: Play[] }) {
  const [showsAll, setShowsAll] = useState(false);
  return (
    <>
      <ol id="moves" aria-label="Plays, best first">
        {(showsAll ? plays : plays.slice(0, FIRST_PLAYS)).map((play, rank) => (
          <li key={play.notation} class={play.notation === picked ? "picked" : undefined}>
            <button type="button" aria-expanded={play.notation === picked} onClick={() => onPick(play.notation)}>
              <b>{play.notation}</b>
              <small>
                {play.exact ? "exact" : play.rollout ? plusOrMinus(play.rollout.standardError) : `${play.depth}-ply`}
              </small>
              <span>{rank ? `loses ${play.loss.toFixed(3)}` : `equity ${signed(play.equity)}`}</span>
            </button>
            {play.notation === picked && (
              <div class="more">
                <Chances side={game.onRoll} chances={play.chances} />
                <button
                  type="button"
                  class="option"
                  aria-pressed={same(played, play.result)}
                  onClick={() => apply(setPlayed(play.result))}
                >
                  I played this
                </button>
              </div>
            )}
          </li>
        ))}
      </ol>
      {plays.length > FIRST_PLAYS && !showsAll && (
        <button type="button" onClick={() => setShowsAll(true)}>
          Show all {plays.length} plays
        </button>
      )}
    </>
  );
}

export function CubeTable({ side, cube }: { side: Side; cube: CubeAction }) {
  const rows = {
    "No double": cube.noDouble,
    [`Double, ${cube.beaver ? "beaver" : "take"}`]: cube.doubleTake,
    "Double, pass": cube.doublePass,
  };
  const errors = [cube.rollout?.standardError, cube.rollout?.takeStandardError];
  const { noDouble, doubleTake, doublePass, takePoint } = cube.atScore ?? {};
  const matchChances = [noDouble, doubleTake, doublePass];
  const best = ["no double", "double/take", "double/pass"].indexOf(cube.verdict);
  return (
    <div class="card">
      <table class="equities" aria-label="Equities for the doubler">
        <tbody>
          {Object.entries(rows).map(([name, equity], k) => (
            <tr key={name} class={k === Math.max(0, best) && !cube.rollout?.tooClose ? "best" : undefined}>
              <th scope="row">{name}</th>
              <td>{signed(equity)}</td>
              {cube.rollout && (
                <td>
                  <small>{errors[k] != null && plusOrMinus(errors[k])}</small>
                </td>
              )}
              {matchChances[k] !== undefined && (
                <td>
                  <small>{percent(matchChances[k])}</small>
                </td>
              )}
            </tr>
          ))}
        </tbody>
      </table>
      <Chances side={side} chances={cube.chances} />
      {takePoint !== undefined && (
        <p class="footnote">
          Beside each equity is the doubler's chance of winning the match. The take point is {percent(takePoint)}.
        </p>
      )}
    </div>
  );
}

export function Details(props: Props) {
  const { game, advice, final } = props.view;
  const why = advice && final && !rolloutOf(advice) && reasonFor(game, advice);
  const pips = SIDES.map((side) => `${side} ${pipsOf(positionOf(game, side))}`).join(", ");
  return (
    <>
      {why && (
        <p id="why">
          <Named>{why}</Named>
        </p>
      )}
      {advice?.plays.length ? <Plays {...props} plays={advice.plays} /> : null}
      {advice?.cube && <CubeTable side={game.onRoll} cube={advice.cube} />}
      <Rollout view={props.view} />
      <p class="footnote">
        <Named>{`Pips: ${pips}. Tap a point to correct it${advice?.plays.length ? ", or a play for its chances" : ""}.`}</Named>
      </p>
      <button type="button" id="direction" onClick={() => open("direction")}>
        <Named>{`Direction: light bears off at the ${homeText(game.lightHome)}`}</Named>
      </button>
    </>
  );
}
