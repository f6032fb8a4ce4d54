/** Messages between the page and its worker. */
import type { Guess, RankedMove, Reading } from "../../mobile_export/app/lib";

export interface Jobs {
  load: { input: null; output: null };
  read: { input: Blob; output: { reading: Reading; guess: Guess; picture: ImageBitmap } };
  rank: { input: { position: number[]; dice: number[] }; output: RankedMove[] };
}

export type Request = { [Job in keyof Jobs]: { id: number; job: Job; input: Jobs[Job]["input"] } }[keyof Jobs];
export type Reply = { id: number; stage?: string; error?: string; output?: unknown };
