/** Starts Pyodide in a worker, with the portable core. */
import { loadPyodide } from "pyodide";
// @ts-expect-error: Emscripten's loader comes with no types.
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { info } from "pyodide/pyodide-lock.json";
import { serveFrom } from "../../worker/files";

/** Pyodide only logs an interpreter that cannot be compiled or has no memory, and then waits for ever. */
const refused = new Promise<never>((_, reject) => {
  const { instantiateStreaming } = WebAssembly;
  WebAssembly.instantiateStreaming = (...given) => {
    const instance = instantiateStreaming(...given);
    instance.catch(reject);
    return instance;
  };
});

export async function startPython(files: Record<string, Blob>) {
  serveFrom(files);
  const lockFileContents = JSON.stringify({ info, packages: {} });
  const loading = loadPyodide({ indexURL: `${origin}/`, createPyodideModule, lockFileContents });
  const python = await Promise.race([loading, refused]);
  python.unpackArchive(await files["portable.zip"].arrayBuffer(), "zip");
  return python;
}
