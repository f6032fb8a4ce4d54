/** One graded decision, with its choices. */
import type { Shown } from "../../ui/board/Arrows";
import { capitalised, signed } from "../../ui/model/words";
import { drawn } from "../model/boards";
import type { Choice, Decision } from "../model/view";
import { choiceText } from "../model/words";
import { Loss } from "./Loss";

/** The play that is picked, or else the one that was made and the best. */
export function arrowsOf({ choices, played }: Decision, picked?: string): Shown[] {
  const wanted = picked ? [picked] : [played, choices[0]?.name];
  const shown = choices.filter(({ name }) => wanted.includes(name));
  return shown.map((choice) => drawn(choice.steps, choice === choices[0])).reverse();
}

interface Props {
  decision: Decision;
  /** The play that is drawn beside the best, if not the one that was played. */
  rival?: string;
  picked?: string;
  onPick?: (name: string | undefined) => void;
}

function Plays({ decision: { choices, played, mark }, rival = played, picked, onPick }: Props) {
  const row = ({ name, equity, loss = 0 }: Choice, rank: number) => (
    <li key={name}>
      <button type="button" aria-pressed={name === picked} onClick={() => onPick?.(name === picked ? undefined : name)}>
        <span class={`key ${rank ? (name === (picked ?? rival) ? "other" : "") : "best"}`} />
        <b>{name}</b>
        <small>{[!rank && "best", name === played && "played"].filter(Boolean).join(", ")}</small>
        {rank ? (
          <Loss of={{ loss, mark: name === played ? mark : null }} />
        ) : (
          <span class="loss">equity {signed(equity)}</span>
        )}
      </button>
    </li>
  );
  return (
    <ol class="rows plays" aria-label="Plays, best first">
      {choices.map(row)}
    </ol>
  );
}

const Cube = ({ decision }: Props) => (
  <div class="card cube-verdict">
    <p>
      <b>{capitalised(choiceText(decision.played))}</b>
      <small>{decision.played === decision.best ? "best" : `best: ${choiceText(decision.best)}`}</small>
      {decision.played !== decision.best && <Loss of={decision} />}
    </p>
    <dl aria-label="Equities for the doubler">
      {decision.choices.map(({ name, equity }) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{signed(equity)}</dd>
        </div>
      ))}
    </dl>
  </div>
);

export const Verdict = (props: Props) => (props.decision.kind === "cube" ? <Cube {...props} /> : <Plays {...props} />);
