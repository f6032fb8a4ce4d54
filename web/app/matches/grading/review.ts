/** One match's review: Python asks, the engines answer, and the answers are stored as they come. */
import { site } from "../../ui/device/site";
import { type Derived, getLibrary, type Kept, type Summary, setLibrary } from "../library/state";
import { cache, read } from "../library/storage";
import { type MatchView, needsCorrection, turnsOf, VIEW_FORMAT } from "../model/view";
import { python } from "../python/client";
import { matchRoute } from "../route";
import type { Answers, Question } from "./answers";
import { answerAll, startPool } from "./pool";

/** Making a view takes time from the engines, so grades appear in batches. */
const REFRESH_MS = 2000;
/** Answers outlive an update of the app, unless it changes the engine. */
const ENGINE = site.workers.engine.map((name) => site.files[name].url).join(" ");

type StoredAnswers = { changed: number; engine: string; answers: Answers };
type StoredView = Derived & { view: MatchView };

function display({ id, changed }: Kept, view: MatchView): void {
  if (matchRoute()?.id === id) setLibrary({ shown: { id, changed, view } });
}

/** What was wrong with the file may have been put right by an edit. */
const openingOf = ({ record, source, notes, error, undo }: Kept) =>
  undo.length ? { record, source, notes: [], error: null } : { record, source, notes, error };

/** Shows the stored review, which needs no Python, or else the turns with no grades. */
export async function showTurns(match: Kept): Promise<void> {
  const stored = await read<StoredView>(`review ${match.id}`);
  const current = stored?.format === VIEW_FORMAT && stored.changed === match.changed;
  display(match, current ? stored.view : await python("replay", openingOf(match)));
}

async function finish(match: Kept): Promise<void> {
  const { view, digest } = await python("finish_review", {});
  const version = { format: VIEW_FORMAT, changed: match.changed };
  const toCorrect = turnsOf(view).filter((turn) => needsCorrection(turn.view)).length;
  const summary: Summary = { ...version, players: view.players, toCorrect, digest };
  await cache(`summary ${match.id}`, summary);
  await cache(`review ${match.id}`, { ...version, view } satisfies StoredView);
  display(match, view);
  setLibrary({ summaries: { ...getLibrary().summaries, [match.id]: summary } });
}

const sleep = (ms: number) => new Promise<false>((wake) => setTimeout(wake, ms, false));

/** Python holds one review at a time. After `signal` it ends soon, with what was answered stored. */
export async function review(match: Kept, signal: AbortSignal): Promise<void> {
  const stored = await read<StoredAnswers>(`answers ${match.id}`);
  const answers = stored?.engine === ENGINE ? stored.answers : {};
  const aborted = new Promise<true>((stop) => signal.addEventListener("abort", () => stop(true)));
  let fresh = { ...answers };

  /** Hands Python the new answers. */
  const advance = async (wanted: "questions" | "view"): Promise<Question[]> => {
    const given = fresh;
    fresh = {};
    const view = wanted === "view" && matchRoute()?.id === match.id;
    const step = await python("advance_review", { answers: given, ask: wanted === "questions", show: view });
    if (step.view) display(match, step.view);
    setLibrary({ progress: { id: match.id, ...step.progress } });
    return step.questions;
  };
  const note = (key: string, answer: Answers[string]) => {
    answers[key] = fresh[key] = answer;
  };

  startPool();
  await python("begin_review", openingOf(match));
  if (stored) await advance("view");
  while (!signal.aborted) {
    const questions = await advance("questions");
    if (!questions.length) return finish(match);
    const round = answerAll(questions, note, signal).then(() => true);
    for (let over = false; !over; ) {
      over = await Promise.race([round, aborted, sleep(REFRESH_MS)]);
      void cache(`answers ${match.id}`, { changed: Date.now(), engine: ENGINE, answers } satisfies StoredAnswers);
      if (!over) await advance("view");
    }
  }
}
