/**
 * Keeps the workers on the most urgent thing that the library lacks: the shown match's turns, then its review, then
 * the others'. They rest outside the matches, so that a photo's advice never waits for them.
 */
import { subscribe } from "../../ui/store";
import { getLibrary, type Kept, matchOf, setLibrary, summaryOf, viewOf, watchLibrary } from "../library/state";
import { dropAnswers, loadLibrary } from "../library/storage";
import { failureOf, Refusal } from "../python/client";
import { matchRoute } from "../route";
import { endPool, startPool } from "./pool";
import { review, showTurns } from "./review";

const ANSWERS_KEPT = 5;

type Job = { name: string; match: Kept; run: (match: Kept, signal: AbortSignal) => Promise<void> };

const jobFor = (kind: "turns" | "review", match: Kept): Job => ({
  name: `${kind} ${match.id} ${match.changed}`,
  match,
  run: kind === "turns" ? showTurns : review,
});

export const unreviewed = (): Kept[] =>
  getLibrary().matches.filter((match) => !summaryOf(match) && !getLibrary().refusals[match.id]);

function mostUrgent(): Job | undefined {
  const [route, { settings, failure, opening, refusals }] = [matchRoute(), getLibrary()];
  if (!route) return;
  const shown = route.id && !refusals[route.id] ? matchOf(route.id) : undefined;
  if (shown && !viewOf(shown) && !failure) return jobFor("turns", shown);
  // An edit is shown sooner while Python has nothing else to do.
  if (settings.stopped || failure || opening || route.editing) return;
  const due = shown && !(viewOf(shown)?.report && summaryOf(shown)) ? shown : unreviewed()[0];
  return due && jobFor("review", due);
}

let underWay: { name: string; stop: AbortController } | null = null;

async function run({ name, match, run }: Job): Promise<void> {
  underWay = { name, stop: new AbortController() };
  const { signal } = underWay.stop;
  try {
    await run(match, signal);
  } catch (error) {
    if (error instanceof Refusal) setLibrary({ refusals: { ...getLibrary().refusals, [match.id]: error.message } });
    else setLibrary({ failure: failureOf(error) });
  }
  underWay = null;
  if (!mostUrgent()) dropOldAnswers();
  setLibrary({ progress: null });
}

function dropOldAnswers(): void {
  const recent = getLibrary().matches.toSorted((a, b) => b.changed - a.changed);
  void dropAnswers([...recent.slice(0, ANSWERS_KEPT), ...unreviewed()].map(({ id }) => id));
}

let visited = false;

function follow(): void {
  if (matchRoute() && !visited) void loadLibrary();
  visited ||= Boolean(matchRoute());
  const job = mostUrgent();
  if (underWay) return void (job?.name === underWay.name || underWay.stop.abort());
  if (job) void run(job);
  // The engines start while Python does, on the cores that it leaves idle.
  else if (getLibrary().opening) startPool();
  else endPool();
}

export function startReviews(): void {
  subscribe(follow);
  watchLibrary(follow);
  follow();
}
