/** What `bgvision/portable/calls.py` takes and gives. */
import type { Answers, Question } from "../grading/answers";
import type { Origin } from "../library/actions";
import type { Progress } from "../library/state";
import type { MatchRecord } from "../model/record";
import type { Card, DueDrills, PlayerRecord } from "../model/study";
import type { MatchView } from "../model/view";

type Call<Input, Output> = { input: Input; output: Output };
type Nothing = Record<string, never>;
type Stored = Omit<Origin, "fingerprint"> & { record: MatchRecord };
/** The player's spellings, and each reviewed match's digest, by its id. */
export type Studied = { names: readonly string[]; digests: Record<string, unknown> };

export interface Calls {
  /** The file itself is passed beside the input. */
  open_file: Call<{ name: string }, null>;
  /** Null after the file's last. With no record, the error says why. */
  next_match: Call<Nothing, (Origin & { record?: MatchRecord }) | null>;
  replay: Call<Stored, MatchView>;
  begin_review: Call<Stored, null>;
  advance_review: Call<
    { answers: Answers; ask: boolean; show: boolean },
    { questions: Question[]; progress: Omit<Progress, "id">; view: MatchView | null }
  >;
  finish_review: Call<Nothing, { view: MatchView; digest: unknown }>;
  match_text: Call<{ record: MatchRecord; form: "mat" | "sgf" }, string>;
  player_record: Call<Studied, PlayerRecord>;
  due_drills: Call<Studied & { cards: Record<string, Card>; now: number }, DueDrills>;
  answer_drill: Call<{ card: Card | null; loss: number; now: number }, { right: boolean; card: Card }>;
}
