/** The manifest's settings, for ports written against the stage models. */
export interface Settings {
  outline: {
    mostRounds: number;
    settledPx: number;
    fewestCells: number;
    good: number;
    loose: number;
    clearHalf: number;
    oneHalf: number;
    dissent: number;
    sameFit: number;
    least: number;
  };
  windows: { scales: [number, number, boolean][]; weakest: number; threshold: number; sameThing: number };
  counts: { columnWeight: number; windowWeight: number; windowFloor: number; shortSideOdds: number; sure: number };
  piles: { clearTop: number; fullRow: number; oddsInFullRow: number; oddsInShortRow: number; oddsOnBar: number };
  colours: {
    oneColourGap: number;
    oddsPerDistance: number;
    hueWeight: number;
    hueFloor: number;
    clearGap: number;
    leastDoubt: number;
  };
  dice: {
    looks: [zoom: number, angle: number, lift: number][];
    mostCandidates: number;
    weakest: number;
    centringRounds: number;
    apart: number;
    partnerReach: number;
    partnerScore: number;
    partnerSizeRatio: number;
    countOdds: number[];
    sure: number;
    legible: number;
  };
  cover: { covered: number; fewestHandCells: number; leastInFrame: number };
  engine: { batch: number; mostCandidates: number; margin: number };
}
