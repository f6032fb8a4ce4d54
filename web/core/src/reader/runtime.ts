/** LiteRT.js, started in a page or in either kind of worker. */
import { getGlobalLiteRtPromise, loadAndCompile, loadLiteRt, type SignatureRunner, Tensor } from "@litertjs/core";
import { KitError } from "../errors";

export type Outputs = Record<string, Float32Array>;
export interface Signature {
  shapes: Record<string, number[]>;
  run(inputs: Record<string, Float32Array | Uint8Array>): Promise<Outputs>;
}

const scope = globalThis as { importScripts?: (...urls: string[]) => void; Module?: object };

function runScript(url: string): void {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.send();
  Object.assign(scope, { ModuleFactory: new Function(`${request.responseText}; return ModuleFactory`)() });
}

async function startInWorker(url: string, importScripts: () => void): Promise<void> {
  // The loader would look for its .wasm beside the worker's script.
  const folder = new URL(/(\.js|\/)$/.test(url) ? url : `${url}/`, location.href);
  scope.Module ??= { locateFile: (name: string) => new URL(name, folder).href };
  try {
    importScripts();
  } catch {
    scope.importScripts = runScript; // A module worker refuses importScripts, which LiteRT.js calls.
  }
  await loadLiteRt(url).finally(() => Object.assign(scope, { importScripts }));
}

export async function startRuntime(url: string): Promise<void> {
  const { importScripts } = scope;
  try {
    await (getGlobalLiteRtPromise() ?? (importScripts ? startInWorker(url, importScripts) : loadLiteRt(url)));
  } catch (cause) {
    throw Object.assign(new KitError("offline"), { cause });
  }
}

function signatureOf(runner: SignatureRunner): Signature {
  const shapes = Object.fromEntries(runner.getInputDetails().map(({ name, shape }) => [name, [...shape]]));
  const run: Signature["run"] = async (inputs) => {
    const given: Record<string, Tensor> = {};
    let outputs: Record<string, Tensor> = {};
    try {
      for (const name in shapes) given[name] = new Tensor(inputs[name] as Float32Array<ArrayBuffer>, shapes[name]);
      outputs = await runner.run(given);
      return Object.fromEntries(Object.entries(outputs).map(([name, out]) => [name, out.toTypedArray()])) as Outputs;
    } finally {
      for (const tensor of [...Object.values(given), ...Object.values(outputs)]) tensor.delete();
    }
  };
  return { shapes, run };
}

/** A first run is slow, so one is spent on zeros while the player is still taking the photo. */
export async function warmUp({ shapes, run }: Signature): Promise<void> {
  const zeros = Object.entries(shapes).map(([name, shape]) => [
    name,
    new (name === "pixels" ? Uint8Array : Float32Array)(shape.reduce((size, side) => size * side)),
  ]);
  await run(Object.fromEntries(zeros));
}

export async function compile(file: ArrayBuffer): Promise<Record<string, Signature>> {
  const { signatures } = await loadAndCompile(new Uint8Array(file), { accelerator: "wasm" });
  return Object.fromEntries(Object.entries(signatures).map(([name, runner]) => [name, signatureOf(runner)]));
}
