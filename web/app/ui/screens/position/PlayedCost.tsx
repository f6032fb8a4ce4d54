import { useEffect, useRef } from "preact/hooks";
import { answerKey, cubeLoss } from "../../model/answers";
import { markOf } from "../../model/words";
import type { View } from "./view";

/** Less than this rounds to no loss. */
const NOTHING = 0.0005;

function costOf({ played, advice, final }: View): { name: string; loss: number; why?: string | null } | undefined {
  if (!played || !final) return;
  if (typeof played === "string")
    return advice?.cube ? { name: played, loss: cubeLoss(advice.cube, played) } : undefined;
  return advice?.played ? { ...advice.played, name: advice.played.notation } : undefined;
}

/** What the player's own choice cost. */
export function PlayedCost({ view }: { view: View }) {
  const { played, state, game } = view;
  const answer = Array.isArray(played) ? state.answers[answerKey(game, played)] : undefined;
  const cost = costOf(view);
  const close = (view.advice?.played ?? view.advice?.cube)?.rollout?.tooClose;
  const mark = cost && (close ? "too close to call" : markOf(cost.loss));
  const slot = useRef<HTMLDivElement>(null);
  const atFirst = useRef(played);
  useEffect(() => {
    if (played && played !== atFirst.current) slot.current?.scrollIntoView({ block: "nearest" });
  }, [played, cost?.name]);
  return (
    <div role="status" class="cost-slot" ref={slot}>
      {played && !view.refusal && (
        <p id="cost" class={mark && !close ? "cost error" : "cost"} data-loss={cost?.loss.toFixed(3)}>
          {cost ? (
            <>
              You chose <b>{cost.name}</b>:{" "}
              {cost.loss < NOTHING ? "nothing lost." : `it costs ${cost.loss.toFixed(3)}${mark ? `, ${mark}` : ""}.`}{" "}
              {cost.why !== view.advice?.why && cost.why}{" "}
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
