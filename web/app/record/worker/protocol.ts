/** Messages about films, and what `bgvision/portable/filming` takes and gives. */
import type { Dice, Halves, Position } from "bgvision-kit";
import type { Player, Turn } from "../../matches/model/record";

/** A frame that is worth reading. With no picture, it marks where the film was interrupted. */
export interface Still {
  readonly time: number;
  readonly jpeg?: ArrayBuffer;
  /** For each place, whether something moves over it. */
  readonly moving?: readonly boolean[];
}

/** Where the board was last seen, how well its outline usually fits, and for how many frames it has. */
export interface Followed {
  readonly halves: Halves | null;
  readonly usual?: number;
  readonly frames?: number;
}

/** The reader's outputs under their own names, and the frame's size. */
export type Read = Record<string, unknown> & { halves: Halves; size: number[] };

export interface LastTurn {
  readonly player: Player;
  readonly action: Turn["action"];
  readonly dice: Dice | null;
  readonly notation: string | null;
  /** Before the turn, and after it from the mover's side if it was a legal play. */
  readonly xgid: string;
  readonly result: Position | null;
  readonly doubted: boolean;
}

/** The match so far. */
export interface Progress {
  readonly status: "no_board" | "waiting" | "following" | "lost";
  readonly turns: number;
  readonly doubts: number;
  readonly gaps: number;
  readonly game: {
    readonly number: number;
    readonly score: readonly [number, number];
    readonly crawford: boolean;
    readonly cube: number;
    readonly winner: Player | null;
    readonly points: number;
    readonly last: LastTurn;
  } | null;
}

type Call<Input, Output> = { input: Input; output: Output };
type Nothing = Record<string, never>;
/** A match is the JSON text of its record. */
type Noted = { match: string; notes?: readonly string[] };
export type Decoded = { match: string; remarks: string[] };
/** What a film saved by the command line may say: where light bears off, and the names of its photos. */
export type Facts = { home?: string; photos?: readonly string[] };
/** JPEGs, by their moments' numbers. */
type Stills = Record<string, Uint8Array>;

/** What is undefined is left to Python's default, and its None comes back as undefined. */
export interface FilmCalls {
  begin: Call<Facts & { moments: Uint8Array[]; checkpoint?: Uint8Array }, { time?: number; halves?: Halves }>;
  catch_up: Call<Nothing, number>;
  add: Call<Omit<Still, "jpeg"> & { read?: Read }, Uint8Array>;
  /** The JSON text of a `Progress`, if that has changed. */
  progress: Call<{ match: string }, string | undefined>;
  checkpoint: Call<Nothing, Uint8Array>;
  finish: Call<Noted, Decoded>;
  saved: Call<Noted & { stills: Stills }, Uint8Array<ArrayBuffer>>;
  open_saved: Call<{ data: Uint8Array }, Decoded & Facts & { moments: Uint8Array[]; stills: Stills; notes: string[] }>;
}

/** `error` is a sentence about the input, so that asking again would not help. */
export type Answered<Output> = { output?: Output; error?: string };

export interface FilmJobs {
  /** Of the reader's worker. `kept` is a small JPEG of the board. */
  readStill: Call<{ jpeg: ArrayBuffer; followed: Followed }, { followed: Followed; read?: Read; kept: ArrayBuffer }>;
  /** The rest are of the film worker. */
  decode: Call<{ name: keyof FilmCalls; input: object }, Answered<unknown>>;
  /** A camera's frame. `rested` is for how many seconds nothing has moved. */
  glance: Call<{ time: number; frame: ImageBitmap; anew: boolean }, { still?: Still; rested: number }>;
  /** Gives its length in seconds. Its clock `begins` where the file before ended; what is `watched` is passed over. */
  openVideo: Call<{ file: File; begins: number; watched: number }, Answered<number>>;
  /** A little more of it. `reached` is by that clock. */
  watch: Call<null, { stills: Still[]; reached: number; ended: boolean }>;
}
