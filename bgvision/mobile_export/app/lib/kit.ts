/** Load a kit that `bgvision export` wrote. */
import { KitError } from "./errors";
import { compile, type Outputs, type Signature, startRuntime, warmUp } from "./runtime";
import type { Settings } from "./stage-settings";

const FORMAT = 1;
const MODELS = ["outline", "checkers", "piles", "dice", "direction", "engine"] as const;

interface Manifest {
  format: number;
  reader?: { file: string };
  models: Record<string, { file: string; signature: string; inputs: { name: string }[] }>;
  bearoff: { file: string };
  channels: Record<"outline" | "windows", Record<string, number>>;
  settings: Settings;
}

/** One model's own file, which is downloaded at the first call. */
export type Model = (input: Float32Array) => Promise<Outputs>;

export interface Kit extends Record<(typeof MODELS)[number], Model>, Pick<Manifest, "channels" | "settings"> {
  reader: Record<"find" | "track" | "read", Signature>;
  bearoff: Uint16Array;
}

async function download(url: URL): Promise<ArrayBuffer> {
  const bytes = await fetch(url)
    .then((response) => (response.ok ? response.arrayBuffer() : null))
    .catch(() => null);
  if (!bytes) throw new KitError("offline");
  return bytes;
}

function lazyModel(url: URL, { signature, inputs }: Manifest["models"][string]): Model {
  let loading: ReturnType<typeof compile> | undefined;
  return async (input) => {
    loading ??= download(url).then(compile);
    const signatures = await loading.catch((error) => {
      loading = undefined;
      throw error;
    });
    return signatures[signature].run({ [inputs[0].name]: input });
  };
}

/** `kitUrl` is the kit's folder, ending in a slash; `runtimeUrl` is LiteRT.js's wasm folder or loader script. */
export async function loadKit(kitUrl: string | URL, runtimeUrl: string): Promise<Kit> {
  const urlOf = ({ file }: { file: string }) => new URL(file, new URL(kitUrl, location.href));
  const manifest: Manifest = JSON.parse(new TextDecoder().decode(await download(urlOf({ file: "manifest.json" }))));
  if (manifest.format !== FORMAT) throw new KitError("new_kit");
  if (!manifest.reader) throw new KitError("old_kit");
  const [readerFile, bearoff] = await Promise.all([
    download(urlOf(manifest.reader)),
    download(urlOf(manifest.bearoff)),
    startRuntime(runtimeUrl),
  ]);
  const reader = await compile(readerFile);
  for (const signature of [reader.find, reader.read]) await warmUp(signature);
  const { models, channels, settings } = manifest;
  return {
    ...Object.fromEntries(MODELS.map((name) => [name, lazyModel(urlOf(models[name]), models[name])])),
    reader,
    bearoff: new Uint16Array(bearoff),
    channels,
    settings,
  } as Kit;
}
