/** A kit's manifest and files, and the part of it that the engine needs, which does without LiteRT.js. */
import { Evaluator } from "./engine/evaluator";
import { KitError } from "./errors";

const [FORMAT, SEARCH_FORMAT] = [1, 2];

export interface KitFile {
  file: string;
}

export interface Manifest extends Record<"reader" | "search" | "nets" | "bearoff", KitFile> {
  format: number;
}

export interface KitFolder {
  manifest: Manifest;
  download(file: KitFile): Promise<ArrayBuffer>;
}

/** Enough for `advise` and `judgePlay`. */
export interface EngineKit {
  evaluator: Evaluator;
}

const parsed = (bytes: ArrayBuffer) => JSON.parse(new TextDecoder().decode(bytes));

export async function openKit(kitUrl: string | URL): Promise<KitFolder> {
  const download = async ({ file }: KitFile) => {
    const bytes = await fetch(new URL(file, new URL(kitUrl, globalThis.location?.href)))
      .then((response) => (response.ok ? response.arrayBuffer() : null))
      .catch(() => null);
    if (!bytes) throw new KitError("offline");
    return bytes;
  };
  const manifest: Manifest = parsed(await download({ file: "manifest.json" }));
  if (manifest.format !== FORMAT) throw new KitError("new_kit");
  return { manifest, download };
}

export async function engineIn({ manifest, download }: KitFolder): Promise<EngineKit> {
  const [search, nets, bearoff] = await Promise.all([manifest.search, manifest.nets, manifest.bearoff].map(download));
  const tables = parsed(search);
  if (tables.format > SEARCH_FORMAT) throw new KitError("new_kit");
  if (tables.format < SEARCH_FORMAT) throw new Error("The kit is older than this library; export it again.");
  return { evaluator: new Evaluator(tables, new Int16Array(nets), new Uint16Array(bearoff)) };
}

/** `kitUrl` is the kit's folder, ending in a slash. */
export const loadEngine = async (kitUrl: string | URL): Promise<EngineKit> => engineIn(await openKit(kitUrl));
