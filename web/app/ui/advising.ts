/** Keeps the engine on the most urgent thing that the shown position lacks. */
import { type Position, stateOf, toXgid } from "bgvision-kit";
import { engine } from "./device/client";
import { keep } from "./device/history";
import { adviceIn, answerKey, rivalGames, whyNoAdvice } from "./model/answers";
import { doubtsOf } from "./model/doubts";
import { type Entry, type FullGame, same, versionOf } from "./model/entry";
import { adviceText } from "./model/words";
import { stopIfLeft } from "./rolling";
import { type AppState, getState, shownEntry, subscribe, update } from "./store";

const MOST_ANSWERS_KEPT = 100;

type Search = [game: FullGame, of: "quick" | "final" | Position];

/** Most urgent first. */
function searchesFor(entry: Entry): Search[] {
  const { game, played } = versionOf(entry);
  const rivals = doubtsOf(entry).flatMap((doubt) => rivalGames(entry, doubt));
  return [
    [game, "quick"],
    [game, "final"],
    ...(Array.isArray(played) ? [[game, played] satisfies Search] : []),
    ...rivals.map((rival): Search => [rival.game, "final"]),
  ];
}

let underWay: object | null = null;
let underWayKey = "";

async function search([game, of]: Search): Promise<void> {
  const [token, key] = [{}, answerKey(game, of)];
  [underWay, underWayKey] = [token, key];
  const answer = await engine
    .ask("search", { state: stateOf(game), of })
    .catch((error: Error) => ({ error: error.message }));
  if (underWay === token) underWayKey = "";
  // A stopped worker's complaint is no answer.
  if (getState().loading.engine.kind !== "ready") return;
  const kept = Object.entries(getState().answers).slice(-MOST_ANSWERS_KEPT);
  update(answer ? { answers: { ...Object.fromEntries(kept), [key]: answer } } : {});
}

function follow(state: AppState): void {
  const entry = shownEntry(state);
  const engineFree =
    state.loading.engine.kind === "ready" &&
    !state.awaitedPhoto &&
    !["camera", "setup"].includes(`${state.route.over}`);
  if (!entry || !engineFree || whyNoAdvice(entry)) return;
  const next = searchesFor(entry).find((each) => !state.answers[answerKey(...each)]);
  if (next && answerKey(...next) !== underWayKey) void search(next);

  const { game } = versionOf(entry);
  const advice = adviceIn(state.answers, game, "final");
  const advised = advice && { xgid: toXgid(game), text: adviceText(game, advice) };
  if (advised && !same(advised, entry.advised))
    keep(entry.id, (kept) => ({ ...kept, entry: kept.entry && { ...kept.entry, advised } }));
}

export function startAdvising(): void {
  subscribe(follow);
  subscribe(stopIfLeft);
  follow(getState());
}
