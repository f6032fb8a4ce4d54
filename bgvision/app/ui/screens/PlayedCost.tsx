import { answerKey, cubeLoss, judgedPlay } from "../model/answers";
import { markOf } from "../model/words";
import type { View } from "./view";

/** Less than this rounds to no loss. */
const NOTHING = 0.0005;

function costOf({ played, advice, final, state, game }: View): { name: string; loss: number } | undefined {
  if (!played || !final) return;
  if (typeof played === "string")
    return advice?.cube ? { name: played, loss: cubeLoss(advice.cube, played) } : undefined;
  const play = judgedPlay(state.answers, game, played);
  return play && { name: play.notation, loss: play.loss };
}

/** What the player's own choice cost. */
export function PlayedCost({ view }: { view: View }) {
  const { played, state, game } = view;
  const answer = Array.isArray(played) ? state.answers[answerKey(game, played)] : undefined;
  const cost = costOf(view);
  const mark = cost && markOf(cost.loss);
  return (
    <div role="status" class="cost-slot">
      {played && !view.refusal && (
        <p id="cost" class={mark ? "cost error" : "cost"} data-loss={cost?.loss.toFixed(3)}>
          {cost ? (
            <>
              You chose <b>{cost.name}</b>:{" "}
              {cost.loss < NOTHING ? "nothing lost." : `it costs ${cost.loss.toFixed(3)}${mark ? `, ${mark}` : ""}.`}
            </>
          ) : answer && "error" in answer ? (
            answer.error
          ) : (
            "Judging your choice…"
          )}
        </p>
      )}
    </div>
  );
}
