/** The worker that runs the portable core. Its own modules are in `bgvision/portable`. */
import { loadPyodide } from "pyodide";
// @ts-expect-error: Emscripten's loader comes with no types.
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { info } from "pyodide/pyodide-lock.json";
import { serveFrom } from "../../worker/files";
import { serveJobs } from "../../worker/jobs";

let call: (name: string, input: string, data?: Uint8Array) => string;

/** Pyodide only logs an interpreter that cannot be compiled or has no memory, and then waits for ever. */
const refused = new Promise<never>((_, reject) => {
  const { instantiateStreaming } = WebAssembly;
  WebAssembly.instantiateStreaming = (...given) => {
    const instance = instantiateStreaming(...given);
    instance.catch(reject);
    return instance;
  };
});

serveJobs({
  async load(files) {
    serveFrom(files);
    const lockFileContents = JSON.stringify({ info, packages: {} });
    const loading = loadPyodide({ indexURL: `${origin}/`, createPyodideModule, lockFileContents });
    const python = await Promise.race([loading, refused]);
    python.unpackArchive(await files["portable.zip"].arrayBuffer(), "zip");
    call = python.pyimport("bgvision.portable.calls").call;
  },

  async call({ name, input, file }) {
    const data = file && new Uint8Array(await file.arrayBuffer());
    return JSON.parse(call(name, JSON.stringify(input), data));
  },
});
