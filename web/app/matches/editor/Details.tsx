/** A match's names, length, score and rules. */
import { useState } from "preact/hooks";
import { same } from "../../ui/model/entry";
import { editMatch } from "../library/actions";
import { atMatchPoint, setDetails, type Details as Values } from "../model/edits";
import { type GameRecord, type MatchRecord, PLAYERS, tagOf } from "../model/record";
import { dateOf } from "../model/words";
import { Bar } from "../parts/Bar";
import type { MatchProps } from "../screens/Result";

/** The match equity table ends there. */
const LONGEST_MATCH = 25;
const LONGEST_TEXT = 100;

/** With the score and the Crawford rule as its first game starts. */
export function detailsOf(
  record: MatchRecord,
  { score = [0, 0], crawford }: Pick<GameRecord, "score" | "crawford">,
): Values {
  const rules = { crawford: true, ...record.rules };
  const crawfordGame = crawford || !atMatchPoint(rules, score);
  const tags = { Event: tagOf(record, "Event"), EventDate: dateOf(record) };
  return { players: record.players, rules, score, crawfordGame, tags };
}

type Field<Value> = { label: string; value: Value; onChange: (value: Value) => void };

const selectAll = ({ currentTarget }: Event) => (currentTarget as HTMLInputElement).select();

const Text = ({ label, value, onChange, ...rest }: Field<string> & { required?: boolean; placeholder?: string }) => (
  <label class="entry">
    {label}
    <input
      {...rest}
      onFocus={selectAll}
      maxLength={LONGEST_TEXT}
      value={value}
      onInput={(event) => onChange(event.currentTarget.value)}
    />
  </label>
);

const Count = ({ label, value, onChange, most }: Field<number> & { most: number }) => (
  <label class="entry">
    {label}
    <input
      type="number"
      onFocus={selectAll}
      inputMode="numeric"
      required
      min={0}
      max={most}
      defaultValue={value}
      onInput={(event) => onChange(Number(event.currentTarget.value))}
    />
  </label>
);

const Rule = ({ label, value, onChange }: Field<boolean | undefined>) => (
  <label class="rule">
    <input type="checkbox" checked={value} onChange={(event) => onChange(event.currentTarget.checked)} />
    {label}
  </label>
);

export function DetailsForm({ initial, onSave }: { initial: Values; onSave: (values: Values) => void }) {
  const [values, setValues] = useState(initial);
  const { players, rules, score, tags } = values;
  const set = (change: Partial<Values>) => setValues({ ...values, ...change });
  const rule = (name: "crawford" | "jacoby" | "beavers", label: string) => (
    <Rule label={label} value={rules[name]} onChange={(on) => set({ rules: { ...rules, [name]: on } })} />
  );
  const tag = (name: string, label: string, placeholder?: string) => (
    <Text
      label={label}
      placeholder={placeholder}
      value={tags[name]}
      onChange={(text) => set({ tags: { ...tags, [name]: text } })}
    />
  );
  const save = (event: Event) => {
    event.preventDefault();
    onSave(values);
  };
  return (
    <form class="stack" onSubmit={save}>
      <div class="pair">
        {PLAYERS.map((player) => (
          <Text
            key={player}
            required
            label={player ? "Dark's name" : "Light's name"}
            value={players[player]}
            onChange={(name) => set({ players: players.with(player, name) as [string, string] })}
          />
        ))}
        {PLAYERS.map((player) => (
          <Count
            key={player}
            label={player ? "Dark starts at" : "Light starts at"}
            most={rules.length ? rules.length - 1 : 999}
            value={score[player]}
            onChange={(points) => set({ score: score.with(player, points) as [number, number] })}
          />
        ))}
      </div>
      <Count
        label="Match length, or 0 for money"
        most={LONGEST_MATCH}
        value={rules.length}
        onChange={(length) => set({ rules: { ...rules, length } })}
      />
      {rules.length ? rule("crawford", "Crawford rule") : [rule("jacoby", "Jacoby rule"), rule("beavers", "Beavers")]}
      {atMatchPoint(rules, score) && (
        <Rule
          label="The first game is the Crawford game"
          value={values.crawfordGame}
          onChange={(on) => set({ crawfordGame: on })}
        />
      )}
      <div class="pair">
        {tag("Event", "Event")}
        {tag("EventDate", "Date", "2026-03-05")}
      </div>
      <button type="submit" class="primary">
        Save
      </button>
    </form>
  );
}

export function Details({ match: { id, record }, view, onSaved }: MatchProps & { onSaved: () => void }) {
  const initial = detailsOf(record, view.games[0]);
  const save = (values: Values) => {
    if (!same(values, initial) || record.assumed?.length) editMatch(id, setDetails(values));
    onSaved();
  };
  return (
    <main class="sheaf">
      <Bar title="Names, length and score" />
      <DetailsForm initial={initial} onSave={save} />
    </main>
  );
}
