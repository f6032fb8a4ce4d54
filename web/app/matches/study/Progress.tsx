/** A player's PR over time, and where their equity goes. Each figure leads to its errors. */

import { capitalised, percent, signed } from "../../ui/model/words";
import { Option } from "../../ui/parts/Option";
import type { Library } from "../library/state";
import { saveSettings } from "../library/storage";
import type { Figure, Part, PlayerRecord } from "../model/study";
import { counted, prText } from "../model/words";
import { Activity } from "../parts/Activity";
import { Bar } from "../parts/Bar";
import { ErrorList } from "../parts/ErrorList";
import { Home } from "../parts/Home";
import { Plot } from "../parts/Plot";
import { useRemembered, useScroller } from "../parts/remembered";
import { python } from "../python/client";
import { enter } from "../route";
import { useStudy } from "./studied";

const PARTS: Record<Part, string> = { overall: "PR", checkers: "Checkers", cube: "Cube" };
const PR_STEP = 10;

/** Until the new one is worked out, the last one is shown. */
function useRecord(library: Library): PlayerRecord | null | undefined {
  const [last] = useRemembered<{ record?: PlayerRecord | null }>("record", {});
  const record = useStudy(library, (studied) => python("player_record", studied));
  if (record !== undefined) last.record = record;
  return last.record;
}

/** Until some are `chosen`, the spellings are a guess, which the first choice replaces. */
function Who({ record: { everyone, spellings }, chosen }: { record: PlayerRecord; chosen: readonly string[] }) {
  const toggle = (name: string) =>
    saveSettings({
      names: chosen.includes(name) ? chosen.filter((each) => each !== name) : [...chosen, name],
    });
  const absent = spellings.filter((name) => !everyone.some(([other]) => other === name));
  return (
    <details class="who">
      <summary>
        <bdi>{spellings.join(", ")}</bdi>
        <small>Change</small>
      </summary>
      <p class="footnote">Choose every name that you play under.</p>
      <div class="choices">
        {[...everyone, ...absent.map((name) => [name, 0] as const)].map(([name, matches]) => (
          <Option key={name} chosen={spellings.includes(name)} onChoose={() => toggle(name)}>
            <bdi>{name}</bdi> ({matches})
          </Option>
        ))}
      </div>
    </details>
  );
}

function Trend({ record: { matches, parts } }: { record: PlayerRecord }) {
  const [part, setPart] = useRemembered<Part>("part", "overall");
  const dots = matches.flatMap(({ pr }, index) => (pr[part] === null ? [] : { index, value: pr[part], kind: "match" }));
  const top = PR_STEP * Math.ceil(Math.max(1, ...dots.map(({ value }) => value)) / PR_STEP);
  return (
    <>
      <fieldset class="parts" aria-label="Ratings; lower is better">
        {(Object.keys(PARTS) as Part[]).map((each) => (
          <Option key={each} chosen={each === part} onChoose={() => setPart(each)}>
            <span>{PARTS[each]}</span> <b>{prText(parts[each].pr)}</b>
          </Option>
        ))}
      </fieldset>
      <Plot
        label={`PR in each match, oldest first: ${dots.map(({ value }) => prText(value)).join(", ")}`}
        values={matches.map(({ recent_pr }) => recent_pr[part] ?? undefined)}
        dots={dots}
        ticks={[0, top / 2, top].map((value) => [value, String(value)])}
        onPick={(index) => enter({ screen: "result", id: matches[index].id })}
      >
        Each match, and the trend. Lower is better.
      </Plot>
    </>
  );
}

function Losses({ title, figures }: { title: string; figures: Readonly<Record<string, Figure>> }) {
  const rows = Object.entries(figures).filter(([, { loss }]) => loss > 0);
  const most = Math.max(...rows.map(([, { share }]) => share));
  if (!rows.length) return null;
  return (
    <>
      <h2>{title}</h2>
      <ol class="rows shares">
        {rows
          .sort(([, a], [, b]) => b.share - a.share)
          .map(([kind, { share, mistakes }]) => (
            <li key={kind} style={{ "--share": percent(share / most) }}>
              <button type="button" onClick={() => enter({ screen: "errors", id: kind })}>
                <b>{capitalised(kind)}</b>
                <small>{counted(mistakes.length, "error")}</small>
                <span>{percent(share, 0)}</span>
              </button>
            </li>
          ))}
      </ol>
    </>
  );
}

function resultsText({ matches, won, lost, money, luck }: PlayerRecord): string {
  const results = [
    won + lost > 0 && `won ${won}, lost ${lost}`,
    money !== null && `${money > 0 ? "+" : ""}${money} for money`,
  ];
  return [counted(matches.length, "match", "matches"), ...results, `luck ${signed(luck).slice(0, -1)}`]
    .filter(Boolean)
    .join(" · ");
}

export function Progress({ library }: { library: Library }) {
  const record = useRecord(library);
  return (
    <Home library={library}>
      {record === null && <p class="empty">Once a match is reviewed, this shows your PR and where your equity goes.</p>}
      {record && (
        <div class="columns">
          <div>
            <Who record={record} chosen={library.settings.names} />
            <Trend record={record} />
            <p class="footnote">{resultsText(record)}</p>
          </div>
          <div>
            <Losses title="Where your equity goes" figures={record.positions} />
            <Losses title="Of that, with the cube" figures={record.cube_errors} />
          </div>
        </div>
      )}
    </Home>
  );
}

export function Errors({ library, kind }: { library: Library; kind: string }) {
  const record = useRecord(library);
  const figure = record?.positions[kind] ?? record?.cube_errors[kind];
  return (
    <main class="sheaf">
      <Bar title={capitalised(kind)} />
      <div class="stack" {...useScroller()}>
        <Activity library={library} />
        {record && figure && (
          <>
            <p class="footnote">
              {figure.loss.toFixed(3)} lost in {counted(figure.decisions, "decision")}
              {!figure.mistakes.length && ", all in slips too small to be errors"}.
            </p>
            <ErrorList spots={figure.mistakes.map((index) => record.mistakes[index])} first={20} own />
          </>
        )}
      </div>
    </main>
  );
}
