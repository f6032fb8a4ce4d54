/** One drill: the position, the player's answer, and then the verdict. */
import { type Move, notation, positionOf, stateOf } from "bgvision-kit";
import { useMemo, useState } from "preact/hooks";
import { engine } from "../../ui/device/client";
import { same } from "../../ui/model/entry";
import { capitalised, rollText } from "../../ui/model/words";
import { useMaking } from "../../ui/sheets/making";
import { PlayPicker } from "../../ui/sheets/PlayPicker";
import { complain } from "../../ui/store";
import type { Library } from "../library/state";
import { afterHops, boardOf, drawn, hopsOf } from "../model/boards";
import type { Hop } from "../model/record";
import type { Drill } from "../model/study";
import { choiceText } from "../model/words";
import { Unsaved } from "../parts/Activity";
import { Bar } from "../parts/Bar";
import { Table, Tool } from "../parts/Table";
import { arrowsOf, Verdict } from "../parts/Verdict";
import { enter } from "../route";

interface Props {
  library: Library;
  drill: Drill;
  due: number;
  /** Gives whether it was right. */
  onAnswer: (loss: number) => Promise<boolean>;
  onNext: () => void;
}

interface Answer {
  readonly text: string;
  readonly hops?: Hop[];
  /** Undefined while it is being judged. */
  readonly verdict?: { readonly loss: number; readonly right: boolean };
}

/** The review kept the best few plays. Any other is searched now, and cannot be better than those. */
async function lossOf(move: Move, { spot, decision }: Drill): Promise<number> {
  const board = boardOf(spot.xgid, 0);
  const makes = (hops: readonly Hop[] = []) => same(afterHops(positionOf(board, board.onRoll), hops), move.result);
  const kept = decision.choices.find(({ steps }) => makes(steps));
  if (kept) return kept.loss ?? 0;
  const advice = await engine.ask("search", { state: stateOf(board), of: move.result });
  if (!advice?.played) throw new Error("The engine was busy; play it again.");
  return Math.max(advice.played.loss, decision.choices[1].loss ?? 0);
}

export function Exercise({ library, drill, due, onAnswer, onNext }: Props) {
  const { spot, decision, cubeLosses } = drill;
  const board = useMemo(() => boardOf(spot.xgid, spot.player), [drill.id]);
  const [answer, setAnswer] = useState<Answer>();
  const [picked, setPicked] = useState<string>();
  const judge = async (given: Answer, pending: number | Promise<number>) => {
    setAnswer(given);
    try {
      const loss = await pending;
      setAnswer({ ...given, verdict: { loss, right: await onAnswer(loss) } });
    } catch (error) {
      setAnswer(undefined);
      complain(error);
    }
  };
  const play = (move: Move) => judge({ text: notation(move), hops: hopsOf(move) }, lossOf(move, drill));
  const making = useMaking(board, !answer, play);
  const [verdict, best] = [answer?.verdict, decision.choices[0]];
  const arrows = picked
    ? arrowsOf(decision, picked)
    : [drawn(answer?.hops), ...(verdict ? [drawn(best.steps, true)] : [])];
  const diagram = making
    ? { game: making.game, marks: making.marks, onTap: making.tap }
    : { game: board, play: arrows };
  const task = board.dice ? `Play ${rollText(board.dice)}` : board.offer ? "You are doubled" : "Do you double?";
  return (
    <main class="table">
      <Bar title={task}>
        <small>{due} to go</small>
      </Bar>
      <Table diagram={diagram} names={spot.players}>
        <Unsaved library={library} />
        {making && <PlayPicker making={making} onPick={play} />}
        {!answer && cubeLosses && (
          <div class="choices">
            {Object.entries(cubeLosses).map(([choice, loss]) => (
              <button key={choice} type="button" onClick={() => judge({ text: choiceText(choice) }, loss)}>
                {capitalised(choiceText(choice))}
              </button>
            ))}
          </div>
        )}
        <div role="status" id="verdict" data-right={verdict?.right}>
          {answer && (
            <p class={verdict?.right === false ? "cost error" : "cost"}>
              <b>{verdict ? (verdict.right ? "Right." : "Missed.") : "Judging…"}</b> You chose {answer.text}
              {verdict && (verdict.loss < 0.0005 ? ", the best." : `, which loses ${verdict.loss.toFixed(3)}.`)}
            </p>
          )}
        </div>
        {verdict && <p class="footnote">In the match:</p>}
        {verdict && <Verdict decision={decision} rival={answer?.text} picked={picked} onPick={setPicked} />}
      </Table>
      <nav class="toolbar" aria-label="Tools">
        <Tool
          icon="board"
          label="See it in the match"
          onClick={verdict && (() => enter({ screen: "turn", id: spot.id, game: spot.game, turn: spot.turn }))}
        />
        <Tool icon="next" label="Next" onClick={verdict && onNext} />
      </nav>
    </main>
  );
}
