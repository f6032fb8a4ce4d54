/** Load a kit that `bgvision export` wrote. */
import { type EngineKit, engineIn, type KitFolder, type Manifest, openKit } from "./kit-files";
import { compile, type Outputs, type Signature, startRuntime, warmUp } from "./runtime";

const MODELS = ["outline", "checkers", "piles", "dice", "direction", "engine"] as const;

/** One model's own file, which is downloaded at the first call. */
export type Model = (input: Float32Array) => Promise<Outputs>;

export interface Kit extends Record<(typeof MODELS)[number], Model>, Pick<Manifest, "channels">, EngineKit {
  reader: Record<"find" | "track" | "read", Signature>;
  bearoff: Uint16Array;
}

function lazyModel({ download }: KitFolder, { file, signature, inputs }: Manifest["models"][string]): Model {
  let loading: ReturnType<typeof compile> | undefined;
  return async (input) => {
    loading ??= download({ file }).then(compile);
    const signatures = await loading.catch((error) => {
      loading = undefined;
      throw error;
    });
    return signatures[signature].run({ [inputs[0].name]: input });
  };
}

/** `kitUrl` is the kit's folder, ending in a slash; `runtimeUrl` is LiteRT.js's wasm folder or loader script. */
export async function loadKit(kitUrl: string | URL, runtimeUrl: string): Promise<Kit> {
  const folder = await openKit(kitUrl);
  const { manifest, download } = folder;
  const [readerFile, engine] = await Promise.all([
    download(manifest.reader),
    engineIn(folder),
    startRuntime(runtimeUrl),
  ]);
  const reader = await compile(readerFile);
  for (const signature of [reader.find, reader.read]) await warmUp(signature);
  const { models, channels } = manifest;
  return {
    ...Object.fromEntries(MODELS.map((name) => [name, lazyModel(folder, models[name])])),
    ...engine,
    reader,
    bearoff: engine.evaluator.bearoff,
    channels,
  } as Kit;
}
