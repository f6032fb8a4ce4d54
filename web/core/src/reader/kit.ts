/** Load a kit that `bgvision export` wrote. */
import { type EngineKit, engineIn, openKit } from "../kit-files";
import { compile, type Signature, startRuntime, warmUp } from "./runtime";

export interface Kit extends EngineKit {
  reader: Record<"find" | "track" | "read", Signature>;
}

/** `kitUrl` is the kit's folder, ending in a slash; `runtimeUrl` is LiteRT.js's wasm folder or loader script. */
export async function loadKit(kitUrl: string | URL, runtimeUrl: string): Promise<Kit> {
  const folder = await openKit(kitUrl);
  const [readerFile, engine] = await Promise.all([
    folder.download(folder.manifest.reader),
    engineIn(folder),
    startRuntime(runtimeUrl),
  ]);
  const reader = (await compile(readerFile)) as Kit["reader"];
  for (const signature of [reader.find, reader.read]) await warmUp(signature);
  return { ...engine, reader };
}
