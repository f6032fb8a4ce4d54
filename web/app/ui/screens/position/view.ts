/** Everything that the position's screen and its sheets draw from. */
import type { Advice, Point } from "bgvision-kit";
import { adviceIn, answerKey, rolloutKey, whyNoAdvice } from "../../model/answers";
import type { Doubt } from "../../model/doubt";
import { doubtsOf } from "../../model/doubts";
import { type Entry, type Version, versionOf } from "../../model/entry";
import type { AppState } from "../../store";

interface PhotoAccess {
  readonly photo: string | undefined;
  /** Shows a part of the photo in the diagram's place, or the diagram again. */
  enlarge(region: Point[]): void;
}

export interface View extends Version, PhotoAccess {
  readonly state: AppState;
  readonly entry: Entry;
  readonly doubts: Doubt[];
  /** Why there is no advice to wait for. */
  readonly refusal: string | null;
  /** The best so far: from a rollout, the full search or the quick one. */
  readonly advice: Advice | null;
  /** The full search, with the player's own play in it once that is judged. */
  readonly searched: Advice | null;
  readonly final: boolean;
}

export function viewOf(state: AppState, entry: Entry, access: PhotoAccess): View {
  const version = versionOf(entry);
  const last = state.answers[answerKey(version.game, "final")];
  const refusal = whyNoAdvice(entry) ?? (last && "error" in last ? last.error : null);
  const [final, quick] = (["final", "quick"] as const).map((of) =>
    refusal ? null : adviceIn(state.answers, version.game, of),
  );
  const judged = Array.isArray(version.played) ? adviceIn(state.answers, version.game, version.played) : null;
  const [searched, rolled] = [final && (judged ?? final), state.answers[rolloutKey(version)]];
  return {
    ...version,
    state,
    entry,
    ...access,
    doubts: doubtsOf(entry),
    refusal,
    advice: searched ? (rolled && "plays" in rolled ? rolled : searched) : quick,
    searched,
    final: final !== null,
  };
}
