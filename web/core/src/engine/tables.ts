/** The kit's `search.json`, which `mobile_export/engine_files.py` writes from the Python engine's own numbers. */

export interface MatchEquities {
  /** By the points that each player needs, from 1. */
  preCrawford: number[][];
  /** The trailer's chance, by the points that they need. */
  postCrawford: number[];
}

export interface Tables {
  format: number;
  /** Where each net starts in `nets.bin`, in 16-bit numbers. */
  nets: Record<"main" | "pruning", number>;
  /** For each depth: at most so many plays, within this much of the best, go on to it. The best two always do. */
  moveFilters: Record<number, [most: number, margin: number]>;
  /** The same, for the plays that are rolled out. */
  rolloutFilter: [most: number, margin: number];
  pruning: { width: number; margin: number; tie: number };
  cubeEfficiency: {
    contact: number;
    bearoff: number;
    race: [least: number, most: number, base: number, perPip: number];
  };
  shortBearoff: { mostCheckers: number; mostHomes: number; mostLevels: number };
  /** The least difference in chances that a reason names. */
  noticeable: number;
  matchEquities: MatchEquities;
}
