/** Load a kit that `bgvision export` wrote, and run its models. */
import { loadAndCompile, loadLiteRt, Tensor } from "@litertjs/core";

const FORMAT = 1;
const MODELS = ["outline", "checkers", "piles", "dice", "direction", "engine"] as const;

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

interface Manifest {
  format: number;
  models: Record<string, { file: string; inputs: { name: string; shape: number[] }[] }>;
  bearoff: { file: string };
  channels: Record<"outline" | "windows", Record<string, number>>;
  settings: Settings;
}

export type Model = (input: Float32Array) => Promise<Record<string, Float32Array>>;
export type Kit = Record<(typeof MODELS)[number], Model> &
  Pick<Manifest, "channels" | "settings"> & { bearoff: Uint16Array };

async function download(url: URL): Promise<ArrayBuffer> {
  const response = await fetch(url).catch(() => null);
  if (!response?.ok) throw new Error("The models could not be loaded; connect to the network and reload the page.");
  return response.arrayBuffer();
}

async function loadModel(bytes: ArrayBuffer, { name, shape }: { name: string; shape: number[] }): Promise<Model> {
  const compiled = await loadAndCompile(new Uint8Array(bytes), { accelerator: "wasm" });
  const model: Model = async (input) => {
    const tensor = new Tensor(input as Float32Array<ArrayBuffer>, shape);
    const outputs = await compiled.run({ [name]: tensor });
    const values = Object.entries(outputs).map(([key, output]) => [key, Float32Array.from(output.toTypedArray())]);
    for (const used of [tensor, ...Object.values(outputs)]) used.delete();
    return Object.fromEntries(values);
  };
  // The first run is slow, so it is spent while the player is still taking the photo.
  await model(new Float32Array(shape.reduce((size, side) => size * side)));
  return model;
}

/** `kitUrl` is the kit's folder, ending in a slash; `runtimeUrl` is LiteRT.js's wasm folder or loader script. */
export async function loadKit(kitUrl: string | URL, runtimeUrl: string): Promise<Kit> {
  const file = (name: string) => download(new URL(name, kitUrl));
  const manifest: Manifest = JSON.parse(new TextDecoder().decode(await file("manifest.json")));
  if (manifest.format !== FORMAT) throw new Error("The kit is newer than this app; reload the page to update it.");
  const [bearoff, files] = await Promise.all([
    file(manifest.bearoff.file),
    Promise.all(MODELS.map((name) => file(manifest.models[name].file))),
    loadLiteRt(runtimeUrl),
  ]);
  const models = MODELS.map(async (name, k) => [name, await loadModel(files[k], manifest.models[name].inputs[0])]);
  const { channels, settings } = manifest;
  return { ...Object.fromEntries(await Promise.all(models)), channels, settings, bearoff: new Uint16Array(bearoff) };
}
