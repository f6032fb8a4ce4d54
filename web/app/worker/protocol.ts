/** Messages between the page and its workers. */
import type { Advice, GameState, Position, Reading, Tracked } from "bgvision-kit";
import type { Answer, Question } from "../matches/grading/answers";
import type { FilmJobs } from "../record/worker/protocol";

/** What the history keeps of a reading, with the size of the picture that its coordinates are in. */
export type Seen = Omit<Reading, "chances" | "likelihoods"> & { width: number; height: number };

/** A reading with its picture, as two JPEGs. */
export interface Shot {
  seen: Seen;
  photo: ArrayBuffer;
  thumbnail: ArrayBuffer;
}

export type WorkerName = "engine" | "reader";

export interface Jobs extends FilmJobs {
  /** The site's files, by name. */
  load: { input: Record<string, Blob>; output: undefined };
  read: { input: Blob | ImageBitmap; output: Shot };
  /** The outline is in a picture of the size given back. */
  track: { input: { frame: ImageBitmap; last: Tracked | null }; output: { tracked: Tracked; size: number[] } };
  /** With a position for `of`, the play that makes it is searched in full. Null when a later request cut it short. */
  search: { input: { state: GameState; of: "quick" | "final" | Position }; output: Advice | null };
  startRollout: { input: { state: GameState; advice: Advice; games: number }; output: undefined };
  /** Plays on for a moment, and gives the result so far; null once there is no more. */
  rollOn: { input: null; output: Advice | null };
  answer: { input: Question[]; output: Answer[] };
  /** One of Python's `Calls`. */
  call: { input: { name: string; input: unknown; file?: Blob }; output: { output?: unknown; error?: string } };
}

export type Request = { [Job in keyof Jobs]: { id: number; job: Job; input: Jobs[Job]["input"] } }[keyof Jobs];
export type Reply = { id: number; error?: string; output?: unknown };
